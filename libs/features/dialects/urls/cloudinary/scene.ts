import type { Gravity } from '#imaging';
import type { PassList } from '../passes.js';
import { unsupported } from '../unsupported.js';
import { colourIn, entryOf, maxLength, numberIn } from '../values.js';
import type { Overlay } from '../wishes.js';
import type { Step } from './steps.js';

/** The picture as the steps so far have left it. */
export interface Scene {
  picture: PassList;
  /** Of the whole URL, in whichever step it stands. */
  dpr: number;
  /** The picture's pixels for each pixel that the URL counts. It is 1 until a step has resized it, and `dpr` from then on. */
  density: number;
  /** What padding gets where the step names no colour. */
  padding?: string;
  overlays: Map<string, Overlay>;
}

/** A step whose values have been checked. */
export type Edit = (scene: Scene) => void;

/** A number with a decimal point is a share of the picture's side. */
export interface Length {
  amount: number;
  isShare: boolean;
}

export function lengthIn({ values }: Step, key: 'w' | 'h' | 'x' | 'y'): Length | undefined {
  const given = values.get(key);
  // A browser's hints are not read, and Cloudinary then goes by the width that the URL gives for that case, if any.
  const value = key === 'w' && given?.startsWith('auto') ? given.split(':')[2] : given;
  if (value === undefined) return undefined;
  if (/[a-z$]/i.test(value)) throw unsupported(`${key}_${value}`, 'as it is an expression');
  const isShare = value.includes('.');
  const most = isShare ? 100 : maxLength;
  const isOffset = key === 'x' || key === 'y';
  const least = isShare ? 0.0001 : 1;
  return { amount: numberIn(`${key}_`, value, isOffset ? -most : least, most), isShare };
}

export const pixelsOf = (length: Length | undefined, side: number, density: number): number | undefined =>
  length && length.amount * (length.isShare ? side : density);

export const compass: Record<string, Gravity> = {
  center: 'center',
  north: 'north',
  south: 'south',
  east: 'east',
  west: 'west',
  north_east: 'northeast',
  north_west: 'northwest',
  south_east: 'southeast',
  south_west: 'southwest',
};

export function compassIn({ values }: Step, where: string): Gravity {
  const value = values.get('g') ?? 'center';
  const gravity = entryOf(compass, value);
  if (!gravity) throw unsupported(`g_${value}`, where);
  return gravity;
}

/** `red` or `rgb:ff0000`. */
export function colourOf(key: string, value: string): string {
  if (/^(auto|blurred|gen_fill)/.test(value)) throw unsupported(`${key}_${value.split(':', 1)[0] ?? ''}`);
  return colourIn(`${key}_`, value.replace(/^rgb:/, ''));
}
