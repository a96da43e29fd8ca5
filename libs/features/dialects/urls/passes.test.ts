import { layOut, render } from '#imaging';
import { renderLimits } from '../../../../test/support/dialects.js';
import { decode, difference, quadrants } from '../../../../test/support/pictures.js';
import { fc } from '../../../../test/support/properties.js';
import { PassList } from './passes.js';

const start = await decode(await (await quadrants(96, 64)).png().toBuffer());

async function rendered({ width, height, data }, [first, ...next]) {
  const picture = { width, height, format: 'png', frames: 1, alpha: true };
  const plan = { ...first, ...(next.length > 0 && { next }), format: 'png' };
  const input = { picture, source: { width, height, data, channels: 4 }, images: new Map() };
  return decode(await render(input, plan, layOut(plan, picture, renderLimits), renderLimits));
}

/** Over grey, since what is transparent has no colour to compare. */
const seen = ({ data }) => ({
  data: data.map((level, at) => (at % 4 === 3 ? level : 128 + ((level - 128) * data[at - (at % 4) + 3]) / 255)),
});

const times = ({ width, height }, x, y) => ({ width: Math.ceil(width * x), height: Math.ceil(height * y) });
const edits = {
  shrink: (list) => list.scale(times(list.size, 0.75, 0.75)),
  stretch: (list) => list.scale(times(list.size, 1.5, 1)),
  crop: (list) => list.crop(times(list.size, 0.75, 0.75), 'southeast'),
  pad: (list) => list.pad(times(list.size, 1.25, 1.5), 'north'),
  shift: (list) => list.frame({ left: 8, top: -8, ...list.size }),
  quarter: (list) => list.turn(90),
  half: (list) => list.turn(-180),
  tilt: (list) => list.turn(30),
  flop: (list) => list.mirror('horizontal'),
  flip: (list) => list.mirror('vertical'),
  invert: (list) => list.apply('invert', true),
  darken: (list) => list.apply('brightness', -50),
  grey: (list) => list.apply('saturation', -100),
  sepia: (list) => list.apply('sepia', 0.8),
  colorize: (list) => list.apply('colorize', { colour: '#ff00ffff', share: 0.5 }),
  fade: (list) => list.apply('opacity', 0.5),
  blur: (list) => list.apply('blur', 3),
  background: (list) => list.apply('background', '#00ffffff'),
  border: (list) => list.border({ width: 6, colour: '#000000ff' }),
  corners: (list) => list.apply('corners', 'max'),
};

function passesFor(names, size = start) {
  const list = new PassList(size);
  for (const name of names) edits[name](list);
  return { passes: list.passes(), size: list.size };
}

it('gives the picture that its edits give one at a time', () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(fc.constantFrom(...Object.keys(edits)), { minLength: 2, maxLength: 4 }),
      async (names) => {
        let stepwise = start;
        for (const name of names) stepwise = await rendered(stepwise, passesFor([name], stepwise).passes);
        const { passes, size } = passesFor(names);
        const folded = await rendered(start, passes);
        expect([folded.size, stepwise.size]).toEqual(Array(2).fill(`${size.width}x${size.height}`));
        // An edge is resampled once in place of twice, and may lie half a pixel off, or a whole one if it is tilted.
        expect(difference(seen(folded), seen(stepwise))).toBeLessThan(names.includes('tilt') ? 12 : 6);
      },
    ),
    { numRuns: 150 },
  ));

it.each([
  [1, ['crop', 'shrink', 'crop']],
  [1, ['quarter', 'flop', 'shrink', 'grey']],
  [1, ['shrink', 'pad', 'background', 'border']],
  [2, ['blur', 'shrink']],
  [2, ['shrink', 'stretch']],
])('needs %i for %j', (count, names) => expect(passesFor(names).passes).toHaveLength(count));

it('refuses more passes than its limit', () =>
  expect(() => passesFor(Array(9).fill('blur'))).toThrow(/limit of 8 passes/));

it('follows a face through the edits', () => {
  const list = new PassList({ width: 100, height: 50, faces: [{ left: 70, top: 10, width: 10, height: 20 }] });
  list.scale({ width: 200, height: 100 });
  list.frame({ left: 100, top: 0, width: 100, height: 80 });
  list.turn(90);
  list.mirror('vertical');
  expect(Object.values(list.faces[0]).map(Math.round)).toEqual([20, 40, 40, 20]);
  list.frame({ left: 0, top: 0, width: 10, height: 10 });
  expect(list.faces).toEqual([]);
});
