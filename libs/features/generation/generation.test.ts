import { Refusal } from '#platform';
import { fc } from '../../../test/support/properties.js';
import { failureOf, pictureIn, retryDelayMs } from './provider/replies.js';
import { exactSize, longSides, nearestSize } from './sizes.js';

const tier = fc.constantFrom('lite', 'standard', '4k');
const reply = (status, body, retryAfter = null) => ({ status, retryAfter, body: Buffer.from(JSON.stringify(body)) });

it('gives exactly the ratio, near the size of the tier', () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 16 }), fc.integer({ min: 1, max: 16 }), tier, (across, down, name) => {
      const { width, height } = exactSize(`${across}:${down}`, name);
      return width * down === height * across && Math.abs(Math.max(width, height) - longSides[name]) <= 8;
    }),
  );
});

it('asks for the nearest shape, then the nearest size', () => {
  const offered = [512, 1024, 2048]
    .map((side) => ({ width: side, height: side }))
    .concat({ width: 1536, height: 1024 });
  expect(nearestSize(offered, { width: 16, height: 9 }, '4k')).toEqual({ width: 1536, height: 1024 });
  expect(nearestSize(offered, { width: 4, height: 5 }, 'lite')).toEqual({ width: 1024, height: 1024 });
  expect(nearestSize([], { width: 16, height: 9 }, 'standard')).toEqual({ width: 2048, height: 1152 });
});

it('makes a refusal of any reply, however odd', () => {
  fc.assert(
    fc.property(fc.integer({ min: 400, max: 599 }), fc.jsonValue(), (status, value) => {
      expect(failureOf(reply(status, { error: value }))).toBeInstanceOf(Refusal);
      expect(() => pictureIn(reply(200, { data: [[value]] }))).toThrow(/no picture/);
    }),
  );
});

it('waits as long as a busy provider asks, but not for a spent quota or a long time', () => {
  expect(retryDelayMs(reply(429, {}, '2'), 1)).toBe(2000);
  expect(retryDelayMs(reply(429, {}, '600'), 1)).toBeUndefined();
  expect(retryDelayMs(reply(429, { error: { code: 'insufficient_quota' } }), 1)).toBeUndefined();
  expect(retryDelayMs(reply(400, {}), 1)).toBeUndefined();
});
