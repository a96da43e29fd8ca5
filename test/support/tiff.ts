type Entries = Record<number, number | number[] | string>;

const [byte, ascii, short, long] = [1, 2, 3, 4];
const longTags = [254, 273, 279, 330];

/** A directory that starts at `at`, followed by the one strip of its image. Every value fits its entry. */
function directory(entries: Entries, strip: Buffer, at: number) {
  const count = Object.keys(entries).length + 2;
  const bytes = Buffer.alloc(6 + 12 * count);
  bytes.writeUInt16LE(count);
  for (const [index, [tag, value]] of Object.entries({
    ...entries,
    273: at + bytes.length,
    279: strip.length,
  }).entries()) {
    const entry = bytes.subarray(2 + 12 * index);
    const values = typeof value === 'string' ? [...Buffer.from(`${value}\0`)] : [value].flat();
    const type = typeof value === 'string' ? ascii : values.length > 2 ? byte : longTags.includes(+tag) ? long : short;
    entry.writeUInt16LE(+tag);
    entry.writeUInt16LE(type, 2);
    entry.writeUInt32LE(values.length, 4);
    const size = type === long ? 4 : type === short ? 2 : 1;
    values.forEach((each, place) => entry.writeUIntLE(each, 8 + place * size, size));
  }
  return Buffer.concat([bytes, strip, Buffer.alloc(strip.length % 2)]);
}

const header = Buffer.from('II*\0\x08\0\0\0', 'latin1');

/** An uncompressed TIFF with these tags, by their numbers. */
export const tiff = (entries: Entries, strip: Buffer) =>
  Buffer.concat([header, directory({ 259: 1, ...entries }, strip, 8)]);

/** A DNG of 96 × 64 sensor cells, whose left half is fully lit and whose right half is dark. */
export function dng({ orientation, preview }: { orientation: number; preview: Buffer }) {
  const cells = Buffer.from(Uint16Array.from({ length: 96 * 64 }, (_, at) => (at % 96 < 48 ? 65_535 : 0)).buffer);
  const first = (sensorAt: number) =>
    directory(
      {
        254: 1,
        256: 24,
        257: 16,
        259: 7,
        262: 6,
        271: 'Any',
        272: 'One',
        274: orientation,
        277: 3,
        330: sensorAt,
        50706: [1, 4, 0, 0],
      },
      preview,
      8,
    );
  const sensorAt = 8 + first(0).length;
  const sensor = { 254: 0, 256: 96, 257: 64, 258: 16, 259: 1, 262: 32803, 277: 1, 33421: [2, 2], 33422: [0, 1, 1, 2] };
  return Buffer.concat([header, first(sensorAt), directory(sensor, cells, sensorAt)]);
}
