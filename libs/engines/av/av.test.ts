import { fc } from '../../../test/support/properties.js';
import { PlayTime } from './duration.js';
import { toneMapped } from './tone-map.js';

it('adds up the play time of recordings that were joined, wherever their clocks start', () =>
  fc.assert(
    fc.property(fc.array(fc.integer({ min: 4, max: 50 }), { minLength: 1 }), (lengths) => {
      const clock = new PlayTime(10);
      for (const [run, length] of lengths.entries())
        for (let second = 0; second < length; second++) clock.add({ time: 1000 * (run % 2) + second, seconds: 1 });
      expect([clock.seconds, clock.hasJumps]).toEqual([lengths.reduce((a, b) => a + b), lengths.length > 1]);
    }),
  ));

describe('tone mapping', () => {
  // BT.2408: an 18% grey card has a signal of 38%, which is 26 nits in PQ, and 17 in HLG on a display of 400.
  it.each([
    ['pq', 0.393],
    ['hlg', 0.32],
  ] as const)('leaves a grey card in %s as bright as it is', (transfer, srgb) =>
    expect(toneMapped(transfer, [0.38, 0.38, 0.38])).toEqual(Array(3).fill(expect.closeTo(srgb, 1.8))),
  );

  it('stays in range, and keeps the order of greys', () => {
    const signal = fc.double({ min: 0, max: 1, noNaN: true });
    fc.assert(
      fc.property(fc.constantFrom('pq', 'hlg'), signal, signal, signal, (transfer, a, b, c) => {
        expect(toneMapped(transfer, [a, b, c]).filter((sample) => !(sample >= 0 && sample <= 1))).toEqual([]);
        const [dark, bright] = [Math.min(a, b), Math.max(a, b)].map(
          (grey) => toneMapped(transfer, [grey, grey, grey])[1],
        );
        expect(dark).toBeLessThanOrEqual(bright + 1e-9);
      }),
    );
  });
});
