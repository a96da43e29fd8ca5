import type { Size } from '#platform';
import { decoding, open } from './decode.js';
import type { Picture, Pixels, Rectangle, Source } from './picture.js';
import { fromPixels, isPixels } from './pixels.js';
import type { Pass } from './plan.js';

/** What is left of the picture without its border, in its own pixels. `copy` may be a smaller one. */
export async function findContent(
  copy: Source | Pixels,
  picture: Picture,
  size: Size = picture,
  trim?: Pass['trim'],
): Promise<Rectangle> {
  const { threshold = 12, colour: background } = typeof trim === 'object' ? trim : {};
  const image = isPixels(copy) ? fromPixels(copy) : open(copy, picture);
  const { info } = await decoding(
    image.trim({ threshold, background }).extractChannel(0).raw().toBuffer({ resolveWithObject: true }),
  );
  const scale = picture.width / (isPixels(copy) ? copy : size).width;
  const left = Math.floor(-(info.trimOffsetLeft ?? 0) * scale);
  const top = Math.floor(-(info.trimOffsetTop ?? 0) * scale);
  return { left, top, width: Math.ceil(info.width * scale), height: Math.ceil(info.height * scale) };
}
