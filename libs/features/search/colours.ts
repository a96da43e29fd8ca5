import { oklch, parse, type Oklch } from 'culori';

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

/** For a CSS colour, or hex digits with no `#`. Nothing if it is neither. */
export function colourCellsNear(text: string): number[] | undefined {
  const wanted = oklch(parse(text.trim().toLowerCase()));
  return wanted && cells.flatMap((cell, number) => (isNear(wanted, cell) ? number : []));
}
