import { fc } from '../../../test/support/properties.js';
import { layOut } from './layout.js';
import { memoryFor } from './memory.js';

const limits = { maxRenderSide: 16_383, maxRenderPixels: 1e8, maxRenderSeconds: 30 };
const photo = { format: 'jpeg', width: 12_000, height: 8000, frames: 1, alpha: false, proxies: [] };
const needOf = (plan, picture = photo) => memoryFor(picture, plan, layOut(plan, picture, limits));

it('expects at least what renders of a 96 MP photo were measured to take', () => {
  expect(needOf({ format: 'webp', corners: 'max' })).toBeGreaterThan(2.4e9);
  expect(needOf({ format: 'avif' })).toBeGreaterThan(2.1e9);
  expect(needOf({ format: 'jpeg', resize: { width: 600 } }, { ...photo, interlaced: true })).toBeGreaterThan(6e8);
});

it('leaves room in a 2 GiB pod for the longest animation that is allowed', () => {
  const gif = { ...photo, format: 'gif', width: 1280, height: 720, frames: 200 };
  expect(needOf({ format: 'webp' }, gif)).toBeLessThan(1.1e9);
});

it('expects little of a thumbnail from a proxy', () => {
  const proxies = [{ name: '800', width: 800, height: 533 }];
  expect(needOf({ format: 'avif', resize: { width: 600 } }, { ...photo, proxies })).toBeLessThan(2e7);
});

it('never expects less of a larger render, or of one more step', () => {
  const width = fc.integer({ min: 1, max: 5000 });
  fc.assert(
    fc.property(fc.constantFrom('jpeg', 'png', 'webp', 'avif', 'gif'), width, width, (format, least, more) => {
      const plan = { format, resize: { width: least } };
      expect(needOf({ format, resize: { width: least + more } })).toBeGreaterThanOrEqual(needOf(plan));
      expect(needOf({ ...plan, corners: 5 })).toBeGreaterThanOrEqual(needOf(plan));
    }),
  );
});
