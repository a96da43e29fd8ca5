import sharp, { type Sharp } from 'sharp';
import { decoding, open } from './decode.js';
import type { Pixels, Source } from './picture.js';

export async function toPixels(image: Sharp): Promise<Pixels> {
  const { data, info } = await image.toColourspace('srgb').raw().toBuffer({ resolveWithObject: true });
  return { data, width: info.width, height: info.height, channels: info.channels as Pixels['channels'] };
}

export function fromPixels({ data, width, height, channels }: Pixels): Sharp {
  return sharp(data, { raw: { width, height, channels }, limitInputPixels: false });
}

export const isPixels = (source: Source | Pixels): source is Pixels =>
  typeof source === 'object' && 'channels' in source;

/** The first frame, upright, reduced to fit a square of `maxSide` if that is given. */
export function decodePixels(source: Source, maxSide?: number): Promise<Pixels> {
  return decoding(toPixels(open(source).resize(maxSide, maxSide, { fit: 'inside', withoutEnlargement: true })));
}
