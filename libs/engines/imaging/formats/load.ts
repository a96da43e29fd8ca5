import type { Sharp } from 'sharp';
import { apngToWebp, toneMapStill } from '#av';
import { convertToSrgb } from '../colour-space.js';
import { decoding, open } from '../decode.js';
import type { Conversion, Picture, Source } from '../picture.js';
import { fromPixels } from '../pixels.js';
import { withoutVariables } from './css-variables.js';
import { magickDecode } from './magick.js';
import { openRaw } from './raw.js';
import { bytesOf, withPath } from './source.js';

const limits = { seconds: 120 };

const needsOf = ({ format, needs = [] }: Picture): Conversion[] =>
  format === 'heic' || format === 'bmp' ? ['magick', ...needs] : needs;

/** It takes more than sharp's own decoding, which is too slow to repeat for each render. */
export const isConverted = (picture: Picture): boolean =>
  picture.format === 'raw' || (picture.format !== 'svg' && needsOf(picture).length > 0);

const uncompressed = (image: Sharp): Promise<Buffer> => decoding(image.png({ compressionLevel: 0 }).toBuffer());

/** An original, in a form that the other functions of this engine can open. `page` counts from 1. */
export async function load(source: Source, picture: Picture, { animated = false, page = 1 } = {}): Promise<Source> {
  const { format, width, height } = picture;
  const needs = needsOf(picture);
  if (format === 'svg') {
    const bytes = await bytesOf(source, format);
    return needs.includes('variables') ? Buffer.from(withoutVariables(bytes.toString('latin1')), 'latin1') : bytes;
  }
  if (format === 'raw') return uncompressed((await openRaw(source, picture)).resize(width, height));
  if (format === 'png' && animated) return withPath(source, (path) => apngToWebp(path, picture.frames, limits));

  const decoded = needs.includes('magick') ? await magickDecode(source, format, animated) : source;
  const transfer = needs.find((need) => need === 'pq' || need === 'hlg');
  if (transfer) {
    const signal = await uncompressed(open(decoded, { srgb: true }).toColourspace('rgb16'));
    return withPath(signal, (path) => toneMapStill(path, transfer, picture.alpha, limits));
  }
  if (picture.colourSpace && needs.includes('colours'))
    return uncompressed(fromPixels(await decoding(convertToSrgb(open(decoded, { srgb: true }), picture.colourSpace))));
  if (format !== 'tiff' || (needs.length === 0 && page === 1)) return decoded;
  const image = open(source, picture, { page: page - 1 });
  if (needs.includes('levels')) await decoding(scaleLevels(image));
  if (needs.includes('stretch')) await decoding(stretch(image, source, picture));
  return uncompressed(image);
}

/** Floating-point samples run from 0 to 1 by convention. Those of instruments have any range. */
async function scaleLevels(image: Sharp): Promise<void> {
  const { min = 0, max = 1 } = (await image.stats()).channels[0] ?? {};
  const [low, high] = min >= 0 && max <= 255 ? [0, max <= 1 ? 1 : 255] : [min, max];
  const gain = 255 / Math.max(1, high - low);
  image.pipelineColourspace('b-w').linear(gain, -low * gain);
}

/** Every page is stretched as the first one is. */
async function stretch(image: Sharp, source: Source, picture: Picture): Promise<void> {
  const { autoOrient: first } = await open(source).metadata();
  const { autoOrient: own } = await image.metadata();
  const side = (name: 'width' | 'height'): number => Math.round((own[name] * picture[name]) / first[name]);
  image.resize(side('width'), side('height'), { fit: 'fill' });
}
