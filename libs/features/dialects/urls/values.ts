import { unescape } from 'node:querystring';
import { colourSchema } from '#delivery';
import type { Colour, Format } from '#imaging';
import type { Size } from '#platform';
import { badValue } from './unsupported.js';

export const maxLength = 65_500;

export function numberIn(parameter: string, value: string, least: number, most: number): number {
  const number = /^-?(\d{1,12}(\.\d{0,20})?|\.\d{1,20})$/.test(value) ? Number(value) : NaN;
  if (!(number >= least && number <= most)) throw badValue(parameter, `a number from ${least} to ${most}`, value);
  return number;
}

/** `16:9` or `1.78`. */
export function ratioIn(parameter: string, value: string): number {
  const [width = NaN, height = 1, ...rest] = value
    .split(':')
    .map((part) => (/^[\d.]+$/.test(part) ? Number(part) : NaN));
  const ratio = width / height;
  if (rest.length > 0 || !(ratio >= 0.01 && ratio <= 100))
    throw badValue(parameter, 'a ratio such as 16:9, between 1:100 and 100:1', value);
  return ratio;
}

/** A name from CSS, or hex digits with the alpha last. */
export function colourIn(parameter: string, value: string): Colour {
  const { data } = colourSchema.safeParse(value);
  if (!data) throw badValue(parameter, 'a colour', value);
  return data;
}

/** A table's own entry. The key is a stranger's, and may be `constructor`. */
export const entryOf = <Value>(table: Record<string, Value>, key: string): Value | undefined =>
  Object.hasOwn(table, key) ? table[key] : undefined;

const pictureFormats: Record<string, Format> = {
  jpg: 'jpeg',
  jpeg: 'jpeg',
  jpe: 'jpeg',
  png: 'png',
  webp: 'webp',
  avif: 'avif',
  gif: 'gif',
};

/** The format that we write for this name, if we write it. */
export const pictureFormatOf = (name: string): Format | undefined => entryOf(pictureFormats, name.toLowerCase());

/** A stray `%` stays as it is. */
export const decoded = (text: string): string => text.replace(/(%[\da-f]{2})+/gi, (run) => unescape(run));

export const whole = (length: number): number => Math.max(1, Math.round(length));

export const scaledBy = ({ width, height }: Size, factor: number): Size => ({
  width: whole(width * factor),
  height: whole(height * factor),
});

export const clamped = (value: number, least: number, most: number): number => Math.max(least, Math.min(most, value));

/** As much of `size` as `room` has. */
export const within = (size: Size, room: Size): Size => ({
  width: Math.min(size.width, room.width),
  height: Math.min(size.height, room.height),
});

/** The factor that makes a picture just fit a box, and the one that makes it just cover that. */
export const toFit = (picture: Size, box: Size): number =>
  Math.min(box.width / picture.width, box.height / picture.height);
export const toCover = (picture: Size, box: Size): number =>
  Math.max(box.width / picture.width, box.height / picture.height);

/** A missing side follows from the ratio, or else from the picture's shape. With no side, it is the largest box of that ratio in the picture. */
export function boxOf(picture: Size, { width, height }: Partial<Size>, ratio?: number): Size {
  const shape = ratio ?? picture.width / picture.height;
  const across = width ?? (height ? height * shape : Math.min(picture.width, picture.height * shape));
  return { width: whole(across), height: whole(height ?? across / shape) };
}
