import { fc } from '../../../test/support/properties.js';
import { cosineFor, scoreOf } from './calibration.js';

it('keeps the order of cosines, and a threshold cuts where its score lies', () => {
  const cosine = fc.double({ min: -0.2, max: 0.3, noNaN: true });
  const calibration = { midpoint: 0.04, steepness: 60 };
  fc.assert(
    fc.property(cosine, cosine, (a, b) => {
      expect(scoreOf(calibration, Math.min(a, b))).toBeLessThanOrEqual(scoreOf(calibration, Math.max(a, b)));
      expect(cosineFor(calibration, scoreOf(calibration, a))).toBeCloseTo(a, 6);
    }),
  );
  expect([cosineFor(calibration, 0), cosineFor(calibration, 1)]).toEqual([-Infinity, Infinity]);
});
