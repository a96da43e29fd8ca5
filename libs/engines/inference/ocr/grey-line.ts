import type { Size } from '#platform';
import { sample, unchanged, type Raster } from '../raster.js';
import { transformOf, type Region } from './regions.js';

/** One line of text, black on white, a byte for each pixel. */
export interface GreyLine extends Size {
  data: Uint8Array;
}

const height = 64;
const maxWidth = 4000;
/** The marks above and below Arabic, Thai and Devanagari lie outside the detector's box, and apart from their letters. */
const growth = 1.25;
const maxGap = 3;
const margin = 5;

/** How much ink each pixel has, from 0 to 1. Most of a line's box is background, and the ink is what is furthest from that. */
function inkOf(picture: Raster, line: Region, width: number): Float32Array {
  const area = width * height;
  const planes = sample(picture, width, height, transformOf(line, width, height), unchanged);
  const grey = planes
    .subarray(0, area)
    .map((red, at) => 0.3 * red + 0.59 * (planes[area + at] ?? 0) + 0.11 * (planes[2 * area + at] ?? 0));
  const sorted = grey.toSorted();
  const [dark = 0, ground = 0, light = 0] = [0.01, 0.5, 0.99].map((share) => sorted[Math.floor(share * area)]);
  const ink = light - ground > ground - dark ? light : dark;
  return grey.map((level) => Math.max(0, Math.min(1, (level - ground) / (ink - ground || 1))));
}

/** The last row with ink, from the middle on in one direction. Beyond a gap lies the next line. */
function lastRow(hasInk: (row: number) => boolean, direction: 1 | -1): number {
  let last = height / 2 + (direction * height) / 8;
  for (let row = last; row >= 0 && row < height && Math.abs(row - last) <= maxGap + 1; row += direction)
    if (hasInk(row)) last = row;
  return last;
}

/** A line as Tesseract's models were trained on them: straight, and cut close to its ink. */
export function greyLineOf(picture: Raster, found: Region): GreyLine {
  const line = { ...found, thickness: growth * found.thickness };
  const width = Math.min(maxWidth, Math.ceil((line.length / line.thickness) * height));
  const ink = inkOf(picture, line, width);
  const rowAt = (row: number): Float32Array => ink.subarray(row * width, (row + 1) * width);
  const isInk = (level: number): boolean => level > 0.5;
  const hasInk = (row: number): boolean => rowAt(row).some(isInk);
  const top = lastRow(hasInk, -1);
  const rows = Array.from({ length: lastRow(hasInk, 1) + 1 - top }, (_, index) => rowAt(top + index));
  const inked = rows.filter((row) => row.some(isInk));
  const right = 1 + Math.max(0, ...inked.map((row) => row.findLastIndex(isInk)));
  const left = Math.min(right - 1, ...inked.map((row) => row.findIndex(isInk)));

  const size = { width: right - left + 2 * margin, height: rows.length + 2 * margin };
  const data = new Uint8Array(size.width * size.height).fill(255);
  for (const [index, row] of rows.entries())
    data.set(
      row.subarray(left, right).map((level) => 255 * (1 - level)),
      (index + margin) * size.width + margin,
    );
  return { ...size, data };
}
