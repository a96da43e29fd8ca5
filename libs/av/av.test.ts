import { fc } from '../../test/support/properties.js';
import { PlayTime } from './duration.js';
import { locationPatches, patched } from './location-boxes.js';
import { toneMapped } from './tone-map.js';

const box = (type, ...parts) => {
  const bytes = Buffer.concat([Buffer.alloc(4), ...[type, ...parts].map((part) => Buffer.from(part, 'latin1'))]);
  bytes.writeUInt32BE(bytes.length);
  return bytes;
};
const patchesOf = (file) => locationPatches(async (start, length) => file.subarray(start, start + length), file.length);

describe('the location in an MP4', () => {
  const fileWith = (userData) =>
    Buffer.concat([box('mdat', 'a location by chance'), box('moov', box('trak', box('udta', 'name')), userData)]);

  it('is blanked alike in any range, in chunks of any size', async () => {
    const [file, expected] = [
      fileWith(box('udta', box('\xa9xyz', '+1.5+2.5/'))),
      fileWith(box('free', Buffer.alloc(17))),
    ];
    const patches = await patchesOf(file);
    await fc.assert(
      fc.asyncProperty(fc.nat(file.length - 1), fc.integer({ min: 1, max: 40 }), async (start, size) => {
        async function* chunks() {
          for (let at = start; at < file.length; at += size) yield Buffer.from(file.subarray(at, at + size));
        }
        expect(Buffer.concat(await Array.fromAsync(patched(chunks(), start, patches)))).toEqual(
          expected.subarray(start),
        );
      }),
    );
  });

  it('cannot be blanked where it is a track', async () =>
    expect(
      await patchesOf(box('moov', box('trak', box('mdia', 'com.apple.quicktime.location.ISO6709')))),
    ).toBeUndefined());

  it('is sought safely in a damaged file', () =>
    fc.assert(
      fc.asyncProperty(fc.nat(), fc.nat(255), async (at, value) => {
        const file = fileWith(box('udta', 'GPS'));
        file[at % file.length] = value;
        for (const { start, length } of (await patchesOf(file)) ?? [])
          expect(start + length).toBeLessThanOrEqual(file.length);
      }),
    ));
});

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
