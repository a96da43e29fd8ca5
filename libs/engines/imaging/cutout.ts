import sharp from 'sharp';
import { open } from './decode.js';
import type { Pixels, Source } from './picture.js';
import { decodePixels, fromPixels, isPixels, toPixels } from './pixels.js';

/** A model's square of values from 0 to 1, as a grey PNG. The faintest and the strongest are made wholly clear and solid. */
export function encodeMask(values: Float32Array, side: number): Promise<Buffer> {
  const grey = Uint8ClampedArray.from(values, (value) => ((value - 0.04) / 0.92) * 255);
  const image = sharp(grey, { raw: { width: side, height: side, channels: 1 } });
  return image.toColourspace('b-w').png().toBuffer();
}

/** The picture, transparent where the mask is dark or it already was. */
export async function cutOut(source: Source | Pixels, mask: Buffer): Promise<Pixels> {
  const pixels = await toPixels(fromPixels(isPixels(source) ? source : await decodePixels(source)).ensureAlpha());
  const stretched = open(mask).resize(pixels.width, pixels.height, { fit: 'fill' });
  const alpha = await stretched.extractChannel(0).raw().toBuffer();
  for (let at = 0; at < alpha.length; at++)
    pixels.data[4 * at + 3] = Math.round(((pixels.data[4 * at + 3] ?? 0) * (alpha[at] ?? 0)) / 255);
  return pixels;
}
