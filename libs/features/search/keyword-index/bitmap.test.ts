import { fc } from '../../../../test/support/properties.js';
import { addPosting, bitmapOf, blockIn, blockSize, encodePosting, numbersIn, emptyBlocks } from './bitmap.js';

it('reads a posting as it was written, on either side of the size at which it becomes a bitmap', () => {
  fc.assert(
    fc.property(
      fc.constantFrom(0, 1, 1023, 1024, 1025, 5000),
      fc.integer({ min: 1, max: 3 }),
      fc.nat(3),
      (count, step, block) => {
        const numbers = Array.from({ length: count }, (_, at) => blockSize - 1 - step * at).reverse();
        const posting = encodePosting(emptyBlocks(1).new_union(blockIn(bitmapOf(numbers), 0)));
        expect(posting.length).toBeLessThanOrEqual(2048);
        expect(numbersIn(posting)).toEqual(numbers);
        expect(addPosting(bitmapOf(), block, posting).array()).toEqual(
          numbers.map((number) => block * blockSize + number),
        );
      },
    ),
    { numRuns: 40 },
  );
});
