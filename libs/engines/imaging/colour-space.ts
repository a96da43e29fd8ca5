import { setImmediate } from 'node:timers/promises';
import type { Sharp } from 'sharp';
import type { PictureHeader } from '#exif';
import type { ColourSpace, Pixels } from './picture.js';

const d65 = [0.3127, 0.329];
const srgbPoints = [0.64, 0.33, 0.3, 0.6, 0.15, 0.06, ...d65];

export const adobeRgb: ColourSpace = { chromaticities: [0.64, 0.33, 0.21, 0.71, 0.15, 0.06, ...d65], gamma: 2.2 };

/** By their numbers in ITU-T H.273: BT.2020 and Display P3. The primaries of television are as good as sRGB's. */
const primaries: Partial<Record<number, number[]>> = {
  9: [0.708, 0.292, 0.17, 0.797, 0.131, 0.046, ...d65],
  12: [0.68, 0.32, 0.265, 0.69, 0.15, 0.06, ...d65],
};
/** The transfer functions that are a plain power, and far from sRGB's. */
const gammas: Partial<Record<number, number>> = { 5: 2.8, 8: 1 };

/** The space that a header names, unless it is as good as sRGB. Browsers take a gamma of 2.2 for that too. */
export function colourSpaceOf({ codes, ...png }: PictureHeader): ColourSpace | undefined {
  const chromaticities = (codes ? primaries[codes.primaries] : png.chromaticities) ?? srgbPoints;
  const gamma = (codes ? gammas[codes.transfer] : png.gamma) ?? 2.2;
  const isWide = chromaticities.some((value, index) => Math.abs(value - (srgbPoints[index] ?? 0)) > 0.01);
  const hasOwnCurve = Math.abs(gamma - 2.2) > 0.05 && gamma > 0.5 && gamma < 4;
  if (!isWide && !hasOwnCurve) return undefined;
  const space = { chromaticities, gamma: hasOwnCurve || (!codes && png.gamma) ? gamma : undefined };
  // Primaries that lie on one line describe no space.
  return matrixToSrgb(space)
    .flat()
    .every((weight) => Math.abs(weight) < 10)
    ? space
    : undefined;
}

type Vector = [number, number, number];
type Matrix = [Vector, Vector, Vector];

const three = <Item>(make: (index: 0 | 1 | 2) => Item): [Item, Item, Item] => [make(0), make(1), make(2)];
const dot = (a: Vector, b: Vector): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const cross = (a: Vector, b: Vector): Vector => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];

/** How much of each of three vectors makes up the target, by Cramer's rule. */
function solve([a, b, c]: Matrix, target: Vector): Vector {
  const volume = dot(a, cross(b, c));
  return [dot(target, cross(b, c)) / volume, dot(target, cross(c, a)) / volume, dot(target, cross(a, b)) / volume];
}

/** Red, green and blue in XYZ, at the strengths that together give white. */
function primariesInXyz(chromaticities: number[]): Matrix {
  const point = (index: number): Vector => {
    const [x = 0, y = 1] = chromaticities.slice(2 * index);
    return [x / y, 1, (1 - x - y) / y];
  };
  const strengths = solve(three(point), point(3));
  return three((index) => three((axis) => point(index)[axis] * strengths[index]));
}

/** Its rows give sRGB's red, green and blue. Each sums to 1, so that the space's white stays white. */
function matrixToSrgb({ chromaticities }: ColourSpace): Matrix {
  const own = primariesInXyz(chromaticities);
  const columns = three((index) => solve(primariesInXyz(srgbPoints), own[index]));
  return three((row) => {
    const weights = three((index) => columns[index][row]);
    return three((index) => weights[index] / dot(weights, [1, 1, 1]));
  });
}

const srgbToLight = (level: number): number => (level <= 0.04045 ? level / 12.92 : ((level + 0.055) / 1.055) ** 2.4);
const lightToSrgb = (light: number): number =>
  light <= 0.0031308 ? 12.92 * light : 1.055 * light ** (1 / 2.4) - 0.055;

const top = 65_535;
const pixelsPerTurn = 250_000;

/** sharp converts only by an embedded profile, and has no way to assign one. */
export async function convertToSrgb(image: Sharp, space: ColourSpace): Promise<Pixels> {
  const isDeep = (await image.metadata()).depth === 'ushort';
  const decoder = image.toColourspace(isDeep ? 'rgb16' : 'srgb').raw({ depth: isDeep ? 'ushort' : 'uchar' });
  const { data, info } = await decoder.toBuffer({ resolveWithObject: true });
  const samples = isDeep ? new Uint16Array(data.buffer, data.byteOffset, data.length / 2) : data;
  const most = isDeep ? top : 255;
  const { gamma } = space;
  const light = Float32Array.from({ length: most + 1 }, (_, level) =>
    gamma ? top * (level / most) ** gamma : top * srgbToLight(level / most),
  );
  const encoded = Uint8ClampedArray.from({ length: top + 1 }, (_, level) => 255 * lightToSrgb(level / top));
  const level = (sum: number): number => encoded[Math.max(0, Math.min(top, Math.round(sum)))] ?? 0;
  const [red, green, blue] = matrixToSrgb(space);
  const { width, height, channels } = info;
  const output = isDeep ? Buffer.alloc(samples.length) : data;

  function convert(start: number, end: number): void {
    for (let at = start; at < end; at += channels) {
      const r = light[samples[at] ?? 0] ?? 0;
      const g = light[samples[at + 1] ?? 0] ?? 0;
      const b = light[samples[at + 2] ?? 0] ?? 0;
      output[at] = level(red[0] * r + red[1] * g + red[2] * b);
      output[at + 1] = level(green[0] * r + green[1] * g + green[2] * b);
      output[at + 2] = level(blue[0] * r + blue[1] * g + blue[2] * b);
      if (channels === 4) output[at + 3] = Math.round((255 * (samples[at + 3] ?? 0)) / most);
    }
  }
  for (let start = 0; start < samples.length; start += channels * pixelsPerTurn) {
    convert(start, Math.min(samples.length, start + channels * pixelsPerTurn));
    await setImmediate();
  }
  return { data: output, width, height, channels: channels as Pixels['channels'] };
}
