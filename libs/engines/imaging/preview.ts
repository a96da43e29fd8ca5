import { rgbaToThumbHash } from 'thumbhash';
import type { Pixels } from './picture.js';
import { fromPixels, toPixels } from './pixels.js';

export interface Preview {
  /** A ThumbHash placeholder, in base64. */
  thumbhash: string;
  /** Up to five main colours as `#rrggbb`, the commonest first. */
  colors: string[];
  /** How much of the picture each covers. */
  colorShares: number[];
}

export async function previewOf(pixels: Pixels): Promise<Preview> {
  const { width, height, data } = await toPixels(fromPixels(pixels).resize(64, 64, { fit: 'inside' }).ensureAlpha());
  return { thumbhash: Buffer.from(rgbaToThumbHash(width, height, data)).toString('base64'), ...mainColours(data) };
}

/** The mean colours of the fullest cells, with the colour cube cut into four along each axis. */
function mainColours(rgba: Buffer): Omit<Preview, 'thumbhash'> {
  const pixels = Array.from({ length: rgba.length / 4 }, (_, index) => rgba.readUInt32BE(index * 4)).filter(
    (pixel) => (pixel & 0xff) > 127,
  );
  const cells = [...Map.groupBy(pixels, (pixel) => pixel & 0xc0c0c000).values()].filter(
    (cell) => cell.length >= pixels.length / 25,
  );
  const mean = (cell: number[], shift: number): number =>
    Math.round(cell.reduce((sum, pixel) => sum + ((pixel >>> shift) & 0xff), 0) / cell.length);
  const fullest = cells.sort((a, b) => b.length - a.length).slice(0, 5);
  return {
    colors: fullest.map((cell) => `#${Buffer.from([24, 16, 8].map((shift) => mean(cell, shift))).toString('hex')}`),
    colorShares: fullest.map(({ length }) => length / pixels.length),
  };
}
