import { fc } from '../../../test/support/properties.js';
import { chooseFrames } from './key-frames.js';

it('chooses every frame that differs, while they are few enough', () =>
  expect(chooseFrames([0, 0, 5, 0, 1], 3)).toEqual([0, 2, 4]));

it('keeps to the limit, and never misses the first frame or one that flashes by', () =>
  fc.assert(
    fc.property(
      fc.array(fc.nat(10), { minLength: 3, maxLength: 300, size: 'max' }),
      fc.nat(),
      fc.integer({ min: 2, max: 50 }),
      (changes, at, most) => {
        const flash = at % changes.length;
        const chosen = chooseFrames(changes.with(flash, 1000), most);
        expect([chosen.length <= most, chosen]).toEqual([true, expect.arrayContaining([0, flash])]);
      },
    ),
  ));
