import { fc } from '../../../../test/support/properties.js';
import { nearSpellings } from './spellings.js';

it('forgives any one slip after the first letter, and no two additions', () => {
  const letter = fc.constantFrom(...'abcdé');
  fc.assert(
    fc.property(
      fc.array(letter, { minLength: 5, maxLength: 9 }),
      fc.integer({ min: 1, max: 3 }),
      letter,
      (word, at, other) => {
        const forgives = (typed) => new RegExp(nearSpellings(typed.join(''))).test(word.join(''));
        expect(
          [
            word.toSpliced(at, 1),
            word.toSpliced(at, 0, other),
            word.with(at, other),
            word.toSpliced(at, 2, word[at + 1], word[at]),
          ].map(forgives),
        ).not.toContain(false);
        expect(forgives([...word, other, other])).toBe(false);
      },
    ),
  );
});
