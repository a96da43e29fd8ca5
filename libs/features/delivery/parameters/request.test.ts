import { layOut } from '#imaging';
import { BadInput } from '#platform';
import { fc } from '../../../../test/support/properties.js';
import { planFor } from './plan.js';
import { parseRequest } from './request.js';
import { aliases, parametersSchema } from './schema.js';

const parse = (query) => parseRequest([...new URLSearchParams(query)]);
const whole = (min, max) => fc.integer({ min, max });
const valid = fc
  .record(
    {
      w: whole(1, 3000),
      h: whole(1, 3000),
      dpr: whole(1, 3),
      ar: fc.constantFrom('16:9', '0.5'),
      fit: fc.constantFrom('cover', 'contain', 'fill', 'inside', 'outside'),
      rot: whole(-720, 720),
      no_enlarge: fc.boolean(),
      bri: whole(-100, 100),
      bg: fc.constantFrom('red', '#1234'),
      txt: fc.string({ unit: 'binary' }),
      fmt: fc.constantFrom('webp', 'jpg', 'auto'),
      q: whole(1, 100),
    },
    { requiredKeys: [] },
  )
  .map((record) => Object.entries(record).map(([key, value]) => [key, String(value)]));

describe('render parameters', () => {
  it('parse, or are refused by name, whatever they hold', () => {
    const value = fc.oneof(
      fc.string({ unit: 'binary' }),
      fc.double().map(String),
      fc.json().map((text) => Buffer.from(text).toString('base64')),
    );
    fc.assert(
      fc.property(fc.constantFrom(...Object.keys(parametersSchema.shape), '__proto__'), value, (key, text) => {
        try {
          const { edits } = parseRequest([[key, text]]);
          expect(JSON.stringify(edits)).not.toMatch(/:null/);
        } catch (error) {
          expect(error).toBeInstanceOf(BadInput);
          expect(error.message.startsWith(key)).toBe(true);
        }
      }),
      { numRuns: 3000 },
    );
  });

  it('give one plan in any order and under any alias', () => {
    const aliasOf = (key) => Object.keys(aliases).find((alias) => aliases[alias] === key) ?? key;
    fc.assert(
      fc.property(valid, (pairs) => {
        const respelled = pairs.toReversed().map(([key, value]) => [aliasOf(key), value]);
        expect(JSON.stringify(parseRequest(respelled))).toBe(JSON.stringify(parseRequest(pairs)));
      }),
    );
  });

  it.each([
    ['w=100&dpr=2', 'w=200'],
    ['w=160&ar=16:9', 'w=160&h=90&fit=cover&k=lanczos3'],
    ['w=9&h=9&pos=centre', 'w=9&h=9&pos=center'],
    ['pad=1,2&border=3,red&dpr=2', 'pad=2,4,2,4&border=6,f00'],
    ['pad=0&border=0,red&sharpen=0&v=2&w=9&fp=0,0', 'w=9'],
    ['rot=-90', 'rot=270'],
    ['rot=360&bri=0&flip=false&r=0&wm_pos=top&txt_size=9&h=', ''],
    ['bg=red', 'bg=%23F00'],
    ['gray=true', 'sat=-100'],
    ['w=9&h=9&crop=entropy', 'w=9&h=9&pos=entropy'],
  ])('%s means %s', (a, b) => expect(JSON.stringify(parse(a))).toBe(JSON.stringify(parse(b))));

  it('lay out a render within the limits and the box, or are refused', () => {
    const limits = { maxRenderSide: 5000, maxRenderPixels: 10e6 };
    fc.assert(
      fc.property(valid, whole(1, 9000), whole(1, 9000), (pairs, width, height) => {
        const picture = { format: 'jpeg', width, height, frames: 1 };
        const plan = planFor(parseRequest(pairs), picture, []);
        let layout;
        try {
          layout = layOut(plan, picture, limits);
        } catch (error) {
          return expect(error.message).toMatch(/past the limit/);
        }
        const { output, scaled, scale } = layout;
        expect(Math.min(output.width, output.height)).toBeGreaterThanOrEqual(1);
        expect(
          Math.max(output.width / 5000, output.height / 5000, (output.width * output.height) / 10e6),
        ).toBeLessThanOrEqual(1);
        const { resize = {} } = plan;
        if (resize.fit !== 'contain') expect(scaled.width >= output.width && scaled.height >= output.height).toBe(true);
        if (resize.noEnlarge) expect(scale).toBeLessThanOrEqual(1);
        else if (resize.width && resize.height && !/side/.test(resize.fit))
          expect(output).toEqual({ width: resize.width, height: resize.height });
      }),
      { numRuns: 2000 },
    );
  });
});
