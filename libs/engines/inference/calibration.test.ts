import { fc } from '../../../test/support/properties.js';
import { cosineFor, liftBest, scoreOf } from './calibration.js';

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

describe('the best asset', () => {
  const calibration = { midpoint: 0.66, steepness: 30, unrelated: 0.5 };
  const lifted = (hits: [assetId: string, cosine: number][], given: object = calibration) =>
    liftBest(
      given,
      hits.map(([assetId, cosine]) => ({ assetId, cosine })),
    ).map(({ cosine }) => Number(cosine.toFixed(3)));

  it('gains its lead over the next asset, in each of its passages', () => {
    expect(
      lifted([
        ['a', 0.64],
        ['a', 0.63],
        ['b', 0.58],
      ]),
    ).toEqual([0.68, 0.67, 0.58]);
  });

  it('gains only so much, however far behind the others are', () => {
    expect(
      lifted([
        ['a', 0.5],
        ['b', 0.1],
      ]),
    ).toEqual([0.58, 0.1]);
  });

  it('neither gains nor loses among assets that are as good', () => {
    expect(
      lifted([
        ['a', 0.8],
        ['b', 0.79],
        ['c', 0.79],
      ]),
    ).toEqual([0.8, 0.79, 0.79]);
  });

  it('is compared with unrelated passages if it is the only asset', () => {
    expect([lifted([['a', 0.58]]), lifted([['a', 0.51]]), lifted([])]).toEqual([[0.64], [0.51], []]);
  });

  it('gains nothing in a search of pictures', () => {
    expect(
      lifted(
        [
          ['a', 0.08],
          ['b', 0],
        ],
        { midpoint: 0.078, steepness: 65 },
      ),
    ).toEqual([0.08, 0]);
  });
});
