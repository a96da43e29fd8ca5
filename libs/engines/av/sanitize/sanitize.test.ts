import { fc } from '../../../../test/support/properties.js';
import { mp4Patches } from './mp4-patches.js';
import { patched } from './patches.js';
import { userDataIds } from './user-data.js';

const words = (...values) => Buffer.from(values.map((value) => value.toString(16).padStart(8, '0')).join(''), 'hex');
const box = (type, ...parts) => {
  const bytes = Buffer.concat([Buffer.alloc(4), ...[type, ...parts].map((part) => Buffer.from(part, 'latin1'))]);
  bytes.writeUInt32BE(bytes.length);
  return bytes;
};
/** Each chunk has one sample of four bytes. */
const track = (handler, ...offsets) =>
  box(
    'trak',
    box(
      'mdia',
      box('hdlr', words(0, 0), handler),
      box(
        'minf',
        box(
          'stbl',
          box('stsz', words(0, 0, offsets.length, ...offsets.map(() => 4))),
          box('stsc', words(0, 1, 1, 1, 1)),
          box('stco', words(0, offsets.length, ...offsets)),
        ),
      ),
    ),
  );
const patchesOf = (file) => mp4Patches(async (start, length) => file.subarray(start, start + length), file.length);

async function sent(file, start = 0, size = file.length) {
  async function* chunks() {
    for (let at = start; at < file.length; at += size) yield Buffer.from(file.subarray(at, at + size));
  }
  return Buffer.concat(await Array.fromAsync(patched(chunks(), start, await patchesOf(file))));
}

const tags = (...more) =>
  box('udta', box('meta', words(0), box('hdlr'), box('ilst', box('\xa9nam', 'Title'), ...more)));
const dashcam = Buffer.concat([
  box('mdat', 'PIC1', 'SECRET between samples', 'PIC2', 'SECR', 'SND1', 'SECRET at the end'),
  box('free', 'SECRET in free'),
  box(
    'moov',
    track('vide', 8, 34),
    track('text', 38),
    track('soun', 42),
    box('gps ', 'SECRET index'),
    tags(box('\xa9cmt', 'SECRET comment')),
  ),
  box('abcd', 'SECRET in a box of its own'),
  Buffer.from('\0\0\0\x02SECRET after the last box'),
]);

describe('an MP4', () => {
  it('keeps its picture, its sound and its title, and nothing else', async () => {
    const text = (await sent(dashcam)).toString('latin1');
    expect([text.length, text.match(/PIC\d|SND\d|Title|SECR|text/g)]).toEqual([
      dashcam.length,
      ['PIC1', 'PIC2', 'SND1', 'Title'],
    ]);
  });

  it('is sent as it is stored if it has nothing else', async () => {
    const file = Buffer.concat([box('mdat', 'PIC1'), box('wide'), box('moov', track('vide', 8), tags())]);
    expect(await patchesOf(file)).toEqual([]);
  });

  it('is blanked alike in any range, in chunks of any size', async () => {
    const whole = await sent(dashcam);
    await fc.assert(
      fc.asyncProperty(fc.nat(dashcam.length - 1), fc.integer({ min: 1, max: 40 }), async (start, size) =>
        expect(await sent(dashcam, start, size)).toEqual(whole.subarray(start)),
      ),
    );
  });

  it.each([
    ['is fragmented', [track('vide', 8), box('mvex')]],
    ['has a second picture', [track('vide', 8), track('vide', 12)]],
    ['has samples in a box that would be blanked', [track('vide', 24)]],
  ])('cannot be patched if it %s', async (_, header) =>
    expect(
      await patchesOf(Buffer.concat([box('mdat', 'PIC1PIC2'), box('free', 'PIC3'), box('moov', ...header)])),
    ).toBeUndefined(),
  );

  it('gets patches that are in order and within it, wherever it is damaged', () =>
    fc.assert(
      fc.asyncProperty(fc.nat(), fc.nat(255), async (at, value) => {
        const file = Buffer.from(dashcam);
        file[at % file.length] = value;
        const edges = [
          0,
          ...((await patchesOf(file)) ?? []).flatMap(({ start, length }) => [start, start + length]),
          file.length,
        ];
        expect(edges).toEqual(edges.toSorted((a, b) => a - b));
      }),
      { numRuns: 1000 },
    ));
});

it('finds user data behind other messages of an SEI unit, through escaped zeros', () => {
  const unit = `00000106 01020000 03 05110000 0300${'ab'.repeat(13)} ff 80`.replaceAll(' ', '');
  expect(userDataIds(Buffer.from(unit, 'hex'), 1)).toEqual([`000000${'ab'.repeat(13)}`]);
});
