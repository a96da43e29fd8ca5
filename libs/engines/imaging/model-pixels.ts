import { decoding, open } from './decode.js';
import type { Pixels, Rectangle, Source } from './picture.js';
import { fromPixels, isPixels, toPixels } from './pixels.js';

/** A picture as models take it: upright RGB within a square of `maxSide`, with a background where it is transparent. */
export function opaquePixels(source: Source | Pixels, maxSide: number, background = 'white'): Promise<Pixels> {
  if (isPixels(source) && source.channels === 3 && Math.max(source.width, source.height) <= maxSide)
    return Promise.resolve(source);
  const image = isPixels(source) ? fromPixels(source) : open(source);
  const fitted = image.resize(maxSide, maxSide, { fit: 'inside', withoutEnlargement: true, fastShrinkOnLoad: false });
  return decoding(toPixels(fitted.flatten({ background })));
}

/** The picture, or a part of it given in fractions, squashed or cropped to a square of RGB bytes. */
export function toSquare(
  pixels: Pixels,
  { side, fit }: { side: number; fit: 'fill' | 'cover' },
  part: Rectangle = { left: 0, top: 0, width: 1, height: 1 },
): Promise<Buffer> {
  const span = (start: number, length: number, whole: number): [number, number] => {
    const from = Math.min(whole - 1, Math.max(0, Math.floor(start * whole)));
    return [from, Math.max(1, Math.min(whole, Math.ceil((start + length) * whole)) - from)];
  };
  const [left, width] = span(part.left, part.width, pixels.width);
  const [top, height] = span(part.top, part.height, pixels.height);
  const image = fromPixels(pixels).extract({ left, top, width, height });
  return image.resize(side, side, { fit, kernel: 'cubic' }).raw().toBuffer();
}

export const toJpeg = (pixels: Pixels): Promise<Buffer> => fromPixels(pixels).jpeg({ quality: 90 }).toBuffer();
