import sharp, { type Blend, type OverlayOptions } from 'sharp';
import type { Size } from '#platform';
import { transparent } from '../canvas.js';
import { anchor } from '../layout.js';
import type { Pixels } from '../picture.js';
import { fromPixels, toPixels } from '../pixels.js';
import type { Layer, Placement, RenderPlan, Watermark } from '../plan.js';
import { asOverlay, drawText } from './text.js';

type Images = Map<string, Pixels>;

/** Everything that a plan lays over the picture, lowest first. */
export async function composeMarks(
  { backdrop, layers = [], watermark }: Pick<RenderPlan, 'backdrop' | 'layers' | 'watermark'>,
  canvas: Size,
  images: Images,
): Promise<OverlayOptions[]> {
  const marks: (OverlayOptions | undefined)[] = [];
  const scene = backdrop && images.get(backdrop);
  if (scene)
    marks.push({
      ...asOverlay(await toPixels(fromPixels(scene).resize(canvas.width, canvas.height))),
      blend: 'dest-over',
    });
  for (const layer of layers) marks.push(await composeLayer(layer, canvas, images));
  if (watermark) marks.push(await composeWatermark(watermark, canvas, images));
  return marks.filter((mark) => mark !== undefined);
}

/** The same on a transparent PNG, for what this engine does not render itself. */
export async function drawMarks(...[plan, canvas, images]: Parameters<typeof composeMarks>): Promise<Buffer> {
  const marks = await composeMarks(plan, canvas, images);
  const sheet = sharp({ create: { ...canvas, channels: 4, background: transparent } });
  return sheet.composite(marks).png({ compressionLevel: 3 }).toBuffer();
}

/** Keeps text off the very edge, unless the caller has placed it. */
const marginOf = ({ width, height }: Size): number => Math.round(Math.min(width, height) * 0.03);

function inset({ gravity, x, y }: Placement, canvas: Size): Placement {
  const margin = marginOf(canvas);
  return {
    gravity,
    x: x ?? (/west|east/.test(gravity) ? margin : 0),
    y: y ?? (/north|south/.test(gravity) ? margin : 0),
  };
}

async function composeLayer(layer: Layer, canvas: Size, images: Images): Promise<OverlayOptions | undefined> {
  if (layer.type === 'image') {
    const image = images.get(layer.image);
    const { width, height, fit } = layer;
    const pixels = await (image && fit
      ? toPixels(fromPixels(image).resize({ width, height, fit }).ensureAlpha())
      : sized(image, layer, canvas));
    const mark = await place(pixels && faded(pixels, layer.opacity), layer, canvas);
    return mark && { ...mark, blend: layer.blend as Blend | undefined };
  }
  const align = layer.gravity.endsWith('west') ? 'left' : layer.gravity.endsWith('east') ? 'right' : 'centre';
  const free = canvas.width - marginOf(canvas) - Math.max(marginOf(canvas), Math.abs(layer.x ?? 0));
  const room = { width: Math.max(1, Math.min(free, layer.width ?? free)), height: canvas.height };
  const text = await drawText({ ...layer, align, size: layer.size ?? Math.max(12, canvas.width / 16) }, room);
  return place(text && faded(text, layer.opacity), inset(layer, canvas), canvas);
}

/** Changes the pixels, which have alpha, in place. */
function faded(mark: Pixels, opacity = 1): Pixels {
  for (let index = 3; opacity < 1 && index < mark.data.length; index += 4)
    mark.data[index] = Math.round((mark.data[index] ?? 0) * opacity);
  return mark;
}

async function composeWatermark(
  watermark: Watermark,
  canvas: Size,
  images: Images,
): Promise<OverlayOptions | undefined> {
  const {
    image,
    text = '',
    color = '#ffffffff',
    density,
    rotate = 0,
    gravity = 'southeast',
    scale,
    width,
    height,
  } = watermark;
  const cell = density && Math.max(1, Math.round(canvas.width / density));
  const size = Math.min(160, Math.max(24, canvas.width / 8));
  const source = image ? images.get(image) : await drawText({ text, color, size }, { width: 4000, height: 2000 });
  if (!source) return undefined;

  const natural = cell ? cell * 0.7 : Math.min(source.width, canvas.width * (image ? 0.25 : 0.3));
  const wanted =
    (width ?? height) ? { width, height } : { width: Math.round(scale === undefined ? natural : scale * canvas.width) };
  let mark = await sized(source, wanted, canvas);
  if (!mark) return undefined;
  if (rotate) mark = await toPixels(fromPixels(mark).rotate(rotate, { background: transparent }));
  mark = faded(mark, watermark.opacity ?? (image ? 1 : 0.6));
  if (!cell) return place(mark, image ? { gravity } : inset({ gravity }, canvas), canvas);

  const tile = {
    width: cell,
    height: Math.min(canvas.height, Math.max(mark.height + Math.round(cell * 0.3), Math.round(cell / 2))),
  };
  const fitted = await toPixels(
    fromPixels(mark).resize({ ...tile, fit: 'contain', withoutEnlargement: true, background: transparent }),
  );
  return { ...asOverlay(fitted), tile: true, gravity: 'northwest' };
}

/** At the wanted size, in its own shape, and no larger than the canvas. */
async function sized(
  pixels: Pixels | undefined,
  { width, height }: Partial<Size>,
  canvas: Size,
): Promise<Pixels | undefined> {
  if (!pixels || width === 0) return undefined;
  const wanted =
    (width ?? height) ? Math.min((width ?? Infinity) / pixels.width, (height ?? Infinity) / pixels.height) : 1;
  const scale = Math.min(wanted, canvas.width / pixels.width, canvas.height / pixels.height);
  const scaled = (side: number): number => Math.max(1, Math.round(side * scale));
  const resized = fromPixels(pixels).resize(scaled(pixels.width), scaled(pixels.height), { fit: 'fill' });
  return toPixels(resized.ensureAlpha());
}

/** Positions a mark, and cuts off what falls outside the canvas. */
async function place(
  mark: Pixels | undefined,
  { gravity, x, y }: Placement,
  canvas: Size,
): Promise<OverlayOptions | undefined> {
  if (!mark) return undefined;
  const at = anchor(canvas, mark, gravity, x, y);
  const left = Math.max(0, at.left);
  const top = Math.max(0, at.top);
  const width = Math.min(canvas.width, at.left + mark.width) - left;
  const height = Math.min(canvas.height, at.top + mark.height) - top;
  if (width < 1 || height < 1) return undefined;
  const whole = width === mark.width && height === mark.height;
  const visible = { left: left - at.left, top: top - at.top, width, height };
  return { ...asOverlay(whole ? mark : await toPixels(fromPixels(mark).extract(visible))), left, top };
}
