import { formatHex, oklch, parse, type Color, type Oklch } from 'culori';
import { colourWords, type ColourRegion } from './colour-words.js';

/** The colour cube, cut into 16 along each axis. A cell's number is its colour's first hex digit in each channel. */
const cells = Array.from({ length: 4096 }, (_, cell) => {
  const [r = 0, g = 0, b = 0] = [8, 4, 0].map((shift) => ((cell >> shift) & 15) / 15);
  return oklch({ mode: 'rgb', r, g, b });
});

/** Below this chroma, a colour looks black, white or grey. */
const greyChroma = 0.035;

/** Photos are duller than CSS's colours, and "blue" takes in the sky. So hue counts most, and chroma least. */
function isNear(wanted: Oklch, { l, c, h = 0 }: Oklch): boolean {
  if (wanted.c < greyChroma) return c < greyChroma && Math.abs(l - wanted.l) <= (wanted.l < 0.1 ? 0.3 : 0.18);
  const turn = ((h - (wanted.h ?? 0) + 540) % 360) - 180;
  const isBlue = Math.abs((wanted.h ?? 0) - 250) < 25;
  const hueRange = wanted.l > 0.6 ? 20 : 25;
  const allowed = isBlue ? { hue: 32, chroma: 0.15, lightness: 0.35 } : { hue: hueRange, chroma: 0.3, lightness: 0.22 };
  const isVivid = c >= Math.max(greyChroma, allowed.chroma * wanted.c);
  return Math.abs(turn) <= allowed.hue && isVivid && Math.abs(l - wanted.l) <= allowed.lightness;
}

function isWithin({ hue: [from, to], lightness, chroma }: ColourRegion, { l, c, h = 0 }: Oklch): boolean {
  const hasHue = from <= to ? h >= from && h <= to : h >= from || h <= to;
  return hasHue && l >= lightness[0] && l <= lightness[1] && c >= chroma[0] && c <= chroma[1];
}

function cellOf(colour: Color): number {
  const hex = formatHex(colour);
  return parseInt(hex.charAt(1) + hex.charAt(3) + hex.charAt(5), 16);
}

/** For a CSS colour, or hex digits with no `#`. Nothing if it is neither. */
export function colourCellsNear(text: string): number[] | undefined {
  const name = text.trim().toLowerCase();
  const colour = parse(name);
  if (!colour) return undefined;
  const wanted = oklch(colour);
  const region = colourWords.get(name);
  const matches = (cell: Oklch): boolean => (region ? isWithin(region, cell) : isNear(wanted, cell));
  // A drawing may be in CSS's very colour, wherever that lies.
  const ownCell = cellOf(colour);
  return cells.flatMap((cell, number) => (number === ownCell || matches(cell) ? number : []));
}
