import { fc } from '../../../test/support/properties.js';
import { pad, resize, sample } from './raster.js';

it('resizes to what sampling gives', () => {
  const side = fc.integer({ min: 1, max: 20 });
  const scale = fc.constantFrom(0.3, 0.5, 1, 1.3, 2.7, 6.1);
  fc.assert(
    fc.property(
      side,
      side,
      side,
      side,
      scale,
      fc.boolean(),
      fc.boolean(),
      (w, h, width, height, by, bgr, channelsLast) => {
        const picture = { width: w, height: h, data: Uint8Array.from({ length: 3 * w * h }, (_, at) => at * at * 7) };
        const normalization = { mean: [1, 20, 99], deviation: [2, 3, 4], bgr, channelsLast };
        const wanted = sample(picture, width, height, [by, 0, 0, 0, by, 0], normalization);
        const errors = resize(picture, width, height, normalization, [by, by]).map((value, at) => value - wanted[at]);
        expect(Math.max(...errors.map(Math.abs))).toBeLessThan(0.001);
      },
    ),
  );
});

it('pads each plane with zeros, or with copies of itself', () => {
  const side = fc.integer({ min: 1, max: 6 });
  fc.assert(
    fc.property(side, side, fc.nat(14), fc.nat(14), fc.constantFrom('zeros', 'copies'), (w, h, right, below, fill) => {
      const [width, height] = [w + right, h + below];
      const input = Float32Array.from({ length: 3 * w * h }, (_, at) => at + 1);
      const wanted = Float32Array.from({ length: 3 * width * height }, (_, at) => {
        const [plane, y, x] = [Math.floor(at / width / height), Math.floor(at / width) % height, at % width];
        return fill === 'zeros' && (x >= w || y >= h) ? 0 : input[(plane * h + (y % h)) * w + (x % w)];
      });
      expect(pad(input, { width: w, height: h }, { width, height }, fill)).toEqual(wanted);
    }),
  );
});
