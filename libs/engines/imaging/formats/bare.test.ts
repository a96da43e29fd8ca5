import { crc32 } from 'node:zlib';
import { solid } from '../../../../test/support/pictures.js';
import { fc } from '../../../../test/support/properties.js';
import { holdsOnlyPixels } from './bare.js';

const formats = ['jpeg', 'png', 'gif', 'webp', 'avif'];
const files = Object.fromEntries(
  await Promise.all(formats.map(async (format) => [format, await solid(40, 30).toFormat(format).toBuffer()])),
);
const place = Buffer.from('$GPRMC,123519,A,4807.038,N,01131.000,E');
const isBare = (format, bytes = files[format]) => holdsOnlyPixels(bytes, { format, frames: 1 });
const inserted = (format, at, ...parts) =>
  Buffer.concat([
    files[format].subarray(0, at),
    ...parts.map((part) => Buffer.from(part, 'latin1')),
    files[format].subarray(at),
  ]);

it.each(formats)('takes a plain %s, and not one with something after its end', (format) =>
  expect([isBare(format), isBare(format, Buffer.concat([files[format], place]))]).toEqual([true, false]),
);

it('takes a progressive JPEG with a colour profile', async () =>
  expect(isBare('jpeg', await solid(400, 300).withIccProfile('srgb').jpeg({ progressive: true }).toBuffer())).toBe(
    true,
  ));

it('refuses the parts that a decoder does not report', () => {
  const text = Buffer.concat([Buffer.from('tEXt'), place]);
  const checksum = Buffer.from(crc32(text).toString(16).padStart(8, '0'), 'hex');
  expect([
    isBare('jpeg', inserted('jpeg', 2, [0xff, 0xe6, 0, place.length + 2], place)),
    isBare('jpeg', inserted('jpeg', 2, [0xff, 0xfe, 0, place.length + 2], place)),
    isBare('png', inserted('png', -12, [0, 0, 0, place.length], text, checksum)),
    isBare('gif', inserted('gif', -1, [0x21, 0xfe, place.length], place, [0])),
  ]).toEqual([false, false, false, false]);
});

it('gives an answer for a file that is damaged anywhere', () =>
  fc.assert(
    fc.property(fc.constantFrom(...formats), fc.nat(), fc.nat(255), fc.nat(), (format, at, value, length) => {
      const bytes = Buffer.from(files[format]);
      bytes[at % bytes.length] = value;
      return [bytes, bytes.subarray(0, length % bytes.length)].every(
        (file) => typeof isBare(format, file) === 'boolean',
      );
    }),
  ));
