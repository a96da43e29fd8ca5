import { badValue, unsupported } from '../unsupported.js';
import { clamped, entryOf, numberIn } from '../values.js';
import { colourOf, type Edit } from './scene.js';
import type { Step } from './steps.js';

/** An effect's amount: the least, the most, and that of a URL which gives none. */
type Range = [least: number, most: number, usual: number];

const sharpen =
  (strength: number): Edit =>
  ({ picture }) =>
    picture.apply('sharpen', clamped(Math.round(strength / 4), 1, 100));
const grayscale =
  (): Edit =>
  ({ picture }) =>
    picture.apply('saturation', -100);

/** Cloudinary does not publish what its strengths mean, so those of blurring and sharpening are estimates. */
const effects: Record<string, [Range, (amount: number, step: Step) => Edit]> = {
  blur: [
    [1, 10_000, 100],
    (strength) =>
      ({ picture, density }) =>
        picture.apply('blur', clamped((density * strength) / 100, 0.3, 1000)),
  ],
  sharpen: [[1, 2000, 100], sharpen],
  unsharp_mask: [[1, 2000, 100], sharpen],
  pixelate: [
    [1, 200, 5],
    (side) =>
      ({ picture, density }) =>
        picture.apply('pixelate', Math.round(side * density)),
  ],
  grayscale: [[0, 100, 0], grayscale],
  negate: [
    [0, 100, 0],
    () =>
      ({ picture }) =>
        picture.apply('invert', true),
  ],
  sepia: [
    [1, 100, 80],
    (level) =>
      ({ picture }) =>
        picture.apply('sepia', level / 100),
  ],
  brightness: [
    [-99, 100, 80],
    (level) =>
      ({ picture }) =>
        picture.apply('brightness', level),
  ],
  contrast: [
    [-100, 100, 0],
    (level) =>
      ({ picture }) =>
        picture.apply('contrast', level),
  ],
  saturation: [
    [-100, 100, 80],
    (level) =>
      ({ picture }) =>
        picture.apply('saturation', level),
  ],
  hue: [
    [-100, 100, 80],
    (level) =>
      ({ picture }) =>
        picture.apply('hue', Math.round(360 + 1.8 * level) % 360),
  ],
  colorize: [
    [0, 100, 100],
    (level, { values }) => {
      const colour = colourOf('co', values.get('co') ?? 'gray');
      return ({ picture }) => picture.apply('colorize', { colour, share: level / 100 });
    },
  ],
};

function effectIn(value: string, step: Step): Edit {
  const [name = '', amount, ...rest] = value.split(':');
  const effect = entryOf(effects, name);
  if (!effect || rest.length > 0) throw unsupported(`e_${effect ? value : name}`);
  const [[least, most, usual], edit] = effect;
  return edit(amount === undefined ? usual : numberIn(`e_${name}`, amount, least, most), step);
}

/** Such as `a_90`, `a_-7.5` or `a_hflip.90`. Pictures are upright already, as `a_exif` asks. */
function angleIn(value: string): Edit {
  const parts = /^-?[\d.]+$/.test(value) ? [value] : value.split('.');
  const edits = parts.map((part): Edit => {
    if (part === 'hflip' || part === 'vflip')
      return ({ picture }) => picture.mirror(part === 'hflip' ? 'horizontal' : 'vertical');
    if (/^[a-z$]/i.test(part) && part !== 'exif') throw unsupported(`a_${part}`);
    const degrees = part === 'exif' ? 0 : numberIn('a_', part, -3600, 3600);
    return ({ picture }) => picture.turn(degrees);
  });
  return (scene) => edits.forEach((edit) => edit(scene));
}

export const opacityOf = (value: string): number => numberIn('o_', value, 0, 100) / 100;

function opacityIn(value: string): Edit {
  const opacity = opacityOf(value);
  return ({ picture }) => picture.apply('opacity', opacity);
}

/** It follows the corners of its own step. */
function borderIn(value: string, { values }: Step): Edit {
  const [, width, paint] = /^(\d{1,4})px_solid_(.+)$/.exec(value) ?? [];
  if (!width || !paint) throw badValue('bo_', 'a width and a colour, such as 4px_solid_black', value);
  const colour = colourOf('bo', paint);
  const radius = values.get('r') ?? '0';
  if (Number(width) === 0) return cornersIn(radius);
  const radiusAt = radiusIn(radius);
  return ({ picture, density }) =>
    picture.border({ width: Math.ceil(Number(width) * density), colour }, radiusAt(density));
}

function radiusIn(value: string): (density: number) => number | 'max' {
  if (value.includes(':')) throw unsupported('r_', 'with a radius for each corner');
  const radius = value === 'max' ? value : numberIn('r_', value, 0, 1e6);
  return (density) => (radius === 'max' ? radius : radius * density);
}

function cornersIn(value: string): Edit {
  const radiusAt = radiusIn(value);
  return ({ picture, density }) => {
    if (radiusAt(density)) picture.apply('corners', radiusAt(density));
  };
}

function backgroundIn(value: string): Edit {
  const colour = colourOf('b', value);
  return ({ picture }) => {
    if (!colour.endsWith('00')) picture.apply('background', colour);
  };
}

/** What follows a step's resizing, in the order in which it is done. */
export const effectReaders: [key: string, read: (value: string, step: Step) => Edit][] = [
  ['a', angleIn],
  ['e', effectIn],
  ['o', opacityIn],
  ['bo', borderIn],
  ['r', (value, { values }) => cornersIn(values.has('bo') ? '0' : value)],
  ['b', backgroundIn],
];
