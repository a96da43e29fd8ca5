import type { Size } from '#platform';
import { clamped, whole } from '../values.js';
import type { Placement, Processing } from './options.js';

/** The sizes that imgproxy gives a picture. A side of 0 is left as it is. */
export interface Sizes {
  scaled: Size;
  /** `scaled` is cropped to this. */
  kept: Size;
  /** What `extend` pads to. */
  target: Size;
  /** The part of `dpr` that can be honoured without enlarging. It also scales offsets and padding. */
  dpr: number;
}

/** The factors that the resizing type gives, before anything limits them. */
function wantedFactors(picture: Size, { type = 'fit', width = 0, height = 0 }: Processing): { x: number; y: number } {
  const x = width ? width / picture.width : 1;
  const y = height ? height / picture.height : 1;
  if (type === 'force') return { x, y };
  const isAlike = picture.width >= picture.height === (width || picture.width) >= (height || picture.height);
  const covers = type === 'auto' ? isAlike : type !== 'fit';
  const both = covers ? Math.max(x, y) : Math.min(x, y);
  const one = width ? x : y;
  return width && height ? { x: both, y: both } : { x: one, y: one };
}

export function sizesOf(picture: Size, options: Processing): Sizes {
  const { zoomX = 1, zoomY = 1, minWidth = 0, minHeight = 0, enlarge, extend } = options;
  const wanted = wantedFactors(picture, options);
  const largest = Math.max(wanted.x * zoomX, wanted.y * zoomY);
  const excess = enlarge ? 1 : Math.max(1, largest);
  const asked = (options.dpr ?? 1) * (extend ? 1 : excess);
  const dpr = enlarge ? asked : Math.min(asked, excess / largest);
  const x = (wanted.x * zoomX) / excess;
  const y = (wanted.y * zoomY) / excess;
  const growth = dpr * Math.max(1, minWidth / (picture.width * x), minHeight / (picture.height * y));
  const scaled = { width: whole(picture.width * x * growth), height: whole(picture.height * y * growth) };
  const target = {
    width: Math.round((options.width ?? 0) * dpr * zoomX),
    height: Math.round((options.height ?? 0) * dpr * zoomY),
  };
  const shortfall = Math.max(1, target.width / scaled.width, target.height / scaled.height);
  const keepsShape = options.type === 'fill-down' && !enlarge;
  const reduced = (length: number): number => Math.round(length / (keepsShape ? shortfall : 1));
  return { scaled, kept: { width: reduced(target.width), height: reduced(target.height) }, target, dpr };
}

/** imgproxy rounds its offsets so that a half goes to the even neighbour. */
export const rounded = (length: number): number =>
  Math.abs(length % 1) === 0.5 ? 2 * Math.round(length / 2) : Math.round(length);

/** Where `inner` lies within `outer`. */
export function positionOf(
  outer: Size,
  inner: Size,
  { at, x, y }: Placement,
  dpr: number,
): { left: number; top: number } {
  const along = (side: keyof Size, offset: number, start: string, end: string): number => {
    const room = outer[side] - inner[side];
    const shift = rounded(offset * (Math.abs(offset) < 1 || at === 'point' ? outer[side] : dpr));
    if (at === 'point') return clamped(shift - Math.floor(inner[side] / 2), 0, room);
    if (at.includes(end)) return clamped(room - shift, 0, room);
    return clamped(shift + (at.includes(start) ? 0 : rounded((room + 1) / 2)), 0, room);
  };
  return { left: along('width', x, 'west', 'east'), top: along('height', y, 'north', 'south') };
}
