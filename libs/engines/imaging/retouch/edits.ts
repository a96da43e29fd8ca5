import { BadInput, type Size } from '#platform';
import type { Pixels, Rectangle } from '../picture.js';
import { fromPixels, toPixels } from '../pixels.js';
import {
  blendInto,
  boundsOf,
  differenceMatte,
  feathered,
  fromMatte,
  inverse,
  rectangleMatte,
  toMatte,
  type Matte,
} from './matte.js';
import { paintWindow, resized, withLongSide, type Painter } from './painter.js';

/** A larger picture is reduced to this before it is edited. */
export const maxEditPixels = 50e6;

const allOf = ({ width, height }: Size): Rectangle => ({ left: 0, top: 0, width, height });

export const cropped = (pixels: Pixels, part: Rectangle): Promise<Pixels> => toPixels(fromPixels(pixels).extract(part));

/** The area with as much again around it, in the model's shape, as far as the picture reaches. */
export function windowAround(area: Rectangle, picture: Size, shape: Size): Rectangle {
  const zoom = Math.max((2 * area.width) / shape.width, (2 * area.height) / shape.height, 0.5);
  const span = (start: number, length: number, wanted: number, room: number): [number, number] => {
    const size = Math.min(room, Math.ceil(wanted * zoom));
    return [Math.max(0, Math.min(room - size, start - ((size - length) >> 1))), size];
  };
  const [left, width] = span(area.left, area.width, shape.width, picture.width);
  const [top, height] = span(area.top, area.height, shape.height, picture.height);
  return { left, top, width, height };
}

/** Changes the picture, in place, only where the matte allows. The model spends its pixels on that part. */
export async function paintInside(
  painter: Painter,
  base: Pixels,
  matte: Matte,
  rim: 'soft' | 'exact',
): Promise<Pixels> {
  const area = boundsOf(matte);
  if (!area) throw new BadInput('The mask leaves nothing of the picture to edit');
  const window = windowAround(area, base, painter.sizeFor(area));
  const part = await toMatte(fromMatte(matte).extract(window));
  const patch = await resized(await paintWindow(painter, base, window, part), window);
  blendInto(base, patch, rim === 'soft' ? await feathered(part) : part, window);
  return base;
}

/** The model's own picture, in the original's shape. */
export async function paintAnew(painter: Painter, base: Pixels, longSide: number): Promise<Pixels> {
  return resized(await paintWindow(painter, base, allOf(base)), withLongSide(base, longSide));
}

/** Takes from the model only what it has plainly changed, so the rest keeps its full detail. */
export async function paintChanges(painter: Painter, base: Pixels): Promise<Pixels> {
  const patch = await resized(await paintWindow(painter, base, allOf(base)), base);
  blendInto(base, patch, await differenceMatte(base, patch), allOf(base));
  return base;
}

/** A shape, or one side in the picture's pixels. */
export interface Extent {
  aspect?: number;
  width?: number;
  height?: number;
}

/** A little more than the shape asks for, so that cropping to the exact size takes none of the original. */
export function canvasFor({ width, height }: Size, extent: Extent): Size {
  const { aspect } = extent;
  if (!aspect) return { width: Math.max(width, extent.width ?? 0), height: Math.max(height, extent.height ?? 0) };
  const margin = 1.006;
  if (Math.abs(Math.log((aspect * height) / width)) < Math.log(margin)) return { width, height };
  return aspect > width / height
    ? { width: Math.ceil(height * aspect * margin), height }
    : { width, height: Math.ceil((width / aspect) * margin) };
}

/** Puts the picture in the middle of a larger canvas, and has the model paint the rest. */
export async function paintAround(painter: Painter, picture: Pixels, extent: Extent): Promise<Pixels> {
  const wanted = canvasFor(picture, extent);
  if (wanted.width === picture.width && wanted.height === picture.height) return picture;
  const scale = Math.min(1, Math.sqrt(maxEditPixels / (wanted.width * wanted.height)));
  const by = ({ width, height }: Size): Size => ({
    width: Math.ceil(width * scale),
    height: Math.ceil(height * scale),
  });
  const canvas = by(wanted);
  const inner = scale < 1 ? await resized(picture, by(picture)) : picture;
  const left = (canvas.width - inner.width) >> 1;
  const top = (canvas.height - inner.height) >> 1;
  const right = canvas.width - inner.width - left;
  const bottom = canvas.height - inner.height - top;
  const padded = await toPixels(fromPixels(inner).extend({ left, top, right, bottom, extendWith: 'copy' }));
  return paintInside(painter, padded, inverse(rectangleMatte(canvas, { ...allOf(inner), left, top })), 'exact');
}
