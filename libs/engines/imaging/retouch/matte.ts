import sharp, { type Sharp } from 'sharp';
import type { Size } from '#platform';
import type { Pixels, Rectangle } from '../picture.js';
import { fromPixels } from '../pixels.js';

/** How much of each pixel an edit may change, from 0 to 255. */
export interface Matte extends Size {
  data: Buffer;
}

export const fromMatte = ({ data, width, height }: Matte): Sharp =>
  sharp(data, { raw: { width, height, channels: 1 }, limitInputPixels: false });

export async function toMatte(image: Sharp, channel: 0 | 3 = 0): Promise<Matte> {
  const { data, info } = await image.extractChannel(channel).raw().toBuffer({ resolveWithObject: true });
  return { data, width: info.width, height: info.height };
}

const mapped = (matte: Matte, change: (level: number, at: number) => number): Matte => ({
  ...matte,
  data: Buffer.from(matte.data.map(change).buffer),
});

export const inverse = (matte: Matte): Matte => mapped(matte, (level) => 255 - level);
export const intersection = (a: Matte, b: Matte): Matte => mapped(a, (level, at) => Math.min(level, b.data[at] ?? 0));

export function rectangleMatte({ width, height }: Size, area: Rectangle = { left: 0, top: 0, width, height }): Matte {
  const data = Buffer.alloc(width * height);
  const left = Math.max(0, area.left);
  const right = Math.min(width, area.left + area.width);
  for (let y = Math.max(0, area.top); left < right && y < Math.min(height, area.top + area.height); y++)
    data.fill(255, y * width + left, y * width + right);
  return { data, width, height };
}

/** The white of a mask, or its transparent part if it has one, stretched to a size. */
export async function pictureMatte(mask: Pixels, size: Size, part?: Rectangle): Promise<Matte> {
  const isCutAway = mask.channels === 4 && mask.data.some((level, at) => at % 4 === 3 && level < 128);
  const own = isCutAway ? inverse(await toMatte(fromPixels(mask), 3)) : await toMatte(fromPixels(mask).greyscale());
  const stretched = fromMatte(own).resize(size.width, size.height, { fit: 'fill', kernel: 'linear' });
  // JPEG leaves specks in black and white.
  return mapped(await toMatte(part ? stretched.extract(part) : stretched), (level) =>
    level < 16 ? 0 : level > 240 ? 255 : level,
  );
}

/** Undefined if nothing may change. */
export function boundsOf({ data, width, height }: Matte): Rectangle | undefined {
  let left = width;
  let top = height;
  let right = -1;
  let bottom = -1;
  for (let y = 0; y < height; y++) {
    const row = data.subarray(y * width, (y + 1) * width);
    const first = row.findIndex(Boolean);
    if (first < 0) continue;
    left = Math.min(left, first);
    top = Math.min(top, y);
    right = Math.max(right, row.findLastIndex(Boolean));
    bottom = y;
  }
  return right < 0 ? undefined : { left, top, width: right - left + 1, height: bottom - top + 1 };
}

/** Softens the rim inwards only, by less the thinner the shape is, so that nothing outside it changes. */
export async function feathered(matte: Matte): Promise<Matte> {
  const { data, width } = matte;
  let area = 0;
  let rim = 1;
  for (let at = width; at < data.length; at++) {
    if (data[at]) area++;
    if (!data[at] !== !data[at - 1] || !data[at] !== !data[at - width]) rim++;
  }
  const sigma = Math.min(6, area / rim / 8);
  if (sigma < 0.5) return matte;
  const soft = await toMatte(fromMatte(matte).blur(sigma));
  return mapped(matte, (level, at) => Math.min(level, Math.max(0, 2 * (soft.data[at] ?? 0) - 255)));
}

/** Where two pictures of one shape plainly differ, with a soft margin. */
export async function differenceMatte(before: Pixels, after: Pixels): Promise<Matte> {
  const scale = Math.min(1, 512 / Math.max(before.width, before.height));
  const width = Math.ceil(before.width * scale);
  const height = Math.ceil(before.height * scale);
  const flat = (pixels: Pixels): Sharp => fromPixels(pixels).flatten({ background: 'white' });
  const thumbnail = (pixels: Pixels): Promise<Buffer> =>
    flat(pixels).resize(width, height, { fit: 'fill' }).blur(1.5).raw().toBuffer();
  const a = await thumbnail(before);
  const b = await thumbnail(after);
  const differs = (at: number): boolean => Math.abs((a[at] ?? 0) - (b[at] ?? 0)) > 18;
  const changed = mapped({ data: Buffer.alloc(width * height), width, height }, (_, at) =>
    differs(3 * at) || differs(3 * at + 1) || differs(3 * at + 2) ? 255 : 0,
  );
  const grown = mapped(await toMatte(fromMatte(changed).blur(4)), (level) => Math.min(255, 5 * level));
  return toMatte(fromMatte(grown).resize(before.width, before.height, { fit: 'fill', kernel: 'linear' }));
}

/** Lays an RGB patch on a picture, in place, as far as a matte of the patch's size allows. */
export function blendInto(
  base: Pixels,
  patch: Pixels,
  matte: Matte,
  { left, top }: Rectangle,
  keepAlpha = false,
): void {
  const channels = keepAlpha ? 3 : base.channels;
  for (let y = 0, at = 0; y < patch.height; y++) {
    for (let x = 0; x < patch.width; x++, at++) {
      const weight = (matte.data[at] ?? 0) / 255;
      const start = ((top + y) * base.width + left + x) * base.channels;
      for (let channel = 0; weight > 0 && channel < channels; channel++) {
        const old = base.data[start + channel] ?? 0;
        const fresh = channel < 3 ? (patch.data[3 * at + channel] ?? 0) : 255;
        base.data[start + channel] = Math.round(old + (fresh - old) * weight);
      }
    }
  }
}
