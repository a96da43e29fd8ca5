import { crc32 } from 'node:zlib';
import { converter } from 'culori';
import sharp from 'sharp';
import { makeMedia, useMediaPrograms } from '../../../test/support/media.js';
import { closeTo, solid } from '../../../test/support/pictures.js';
import { fc } from '../../../test/support/properties.js';
import { tagged } from '../../../test/support/tagged.js';
import { adobeRgb, colourSpaceOf, convertToSrgb } from './colour-space.js';
import { inspect } from './formats/inspect.js';
import { load } from './formats/load.js';
import { decodePixels } from './pixels.js';

useMediaPrograms();

function inSrgb(mode, [r, g, b]) {
  const colour = converter('rgb')({ mode, r: r / 255, g: g / 255, b: b / 255 });
  return [colour.r, colour.g, colour.b].map((level) => 255 * Math.max(0, Math.min(1, level)));
}

it.each([
  ['a98', adobeRgb],
  ['p3', colourSpaceOf({ codes: { primaries: 12, transfer: 13 } })],
  ['lrgb', colourSpaceOf({ gamma: 1 })],
])('converts any colour of %s as culori does, and keeps its alpha', (mode, space) =>
  fc.assert(
    fc.asyncProperty(fc.uint8Array({ minLength: 4, maxLength: 4 }), async (pixel) => {
      const image = sharp(Buffer.from(pixel), { raw: { width: 1, height: 1, channels: 4 } });
      expect([...(await convertToSrgb(image, space)).data]).toEqual(closeTo([...inSrgb(mode, pixel), pixel[3]], 1));
    }),
    { numRuns: 20 },
  ),
);

const stored = [180, 90, 60];
const swatch = () => solid(16, 16, '#b45a3c');

/** A PNG with more chunks after its header. */
function withChunks(png: Buffer, chunks: Record<string, Buffer>) {
  const encoded = Object.entries(chunks).map(([type, data]) => {
    const chunk = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
    chunk.writeUInt32BE(data.length);
    chunk.writeUInt32BE(crc32(chunk.subarray(4, -4)), chunk.length - 4);
    return chunk;
  });
  return Buffer.concat([png.subarray(0, 33), ...encoded, png.subarray(33)]);
}
const fractions = (...values) =>
  Buffer.from(Uint32Array.from(values, (value) => Math.round(1e5 * value)).buffer).swap32();
const png = async (chunks, image = swatch()) => withChunks(await image.png().toBuffer(), chunks);
const adobeJpeg = async (...tags) =>
  tagged(await swatch().jpeg({ quality: 100 }).toBuffer(), 'InteropIndex#=R03', ...tags);
const adobePoints = fractions(0.3127, 0.329, 0.64, 0.33, 0.21, 0.71, 0.15, 0.06);

it.each([
  ['a turned JPEG that names only the option file', () => adobeJpeg('ColorSpace#=65535', 'Orientation#=6'), 'a98'],
  ['a JPEG that an editor has converted', () => adobeJpeg('ColorSpace#=1'), 'rgb'],
  ['a PNG with cICP', () => png({ cICP: Buffer.of(12, 13, 0, 1) }), 'p3'],
  ['a PNG with cHRM', () => png({ gAMA: fractions(1 / 2.2), cHRM: adobePoints }), 'a98'],
  ['a linear PNG of 8 bits', () => png({ gAMA: fractions(1) }), 'lrgb'],
  ['a PNG whose sRGB overrides its gamma', () => png({ gAMA: fractions(1), sRGB: Buffer.of(0) }), 'rgb'],
  ['a PNG with the usual gamma', () => png({ gAMA: fractions(0.45455) }), 'rgb'],
  ['a PNG whose primaries are one point', () => png({ cHRM: fractions(...Array(8).fill(0.3)) }), 'rgb'],
  ['a PNG whose text has the names of chunks', () => png({ tEXt: Buffer.from('Comment\0acTL cICP gAMA') }), 'rgb'],
  [
    'an AVIF of 10 bits in Display P3',
    () =>
      makeMedia(
        '-f lavfi -i color=0xb45a3c:s=64x64,format=rgb24 -frames:v 1 -vf format=yuv444p10le,setparams=color_primaries=smpte432:color_trc=iec61966-2-1:colorspace=smpte170m -c:v libaom-av1 -crf 0',
        'avif',
      ),
    'p3',
  ],
])('shows %s in its own colours', async (_, make, mode) => {
  const bytes = await make();
  const picture = await inspect(bytes, 1e6);
  const { data } = await decodePixels(await load(bytes, picture));
  expect([picture.frames, ...data.subarray(0, 3)]).toEqual([1, ...closeTo(inSrgb(mode, stored), 3)]);
});
