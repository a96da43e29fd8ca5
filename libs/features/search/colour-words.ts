type Range = [from: number, to: number];

/** A part of the OKLCH space. A range of hues may pass through 0°. */
export interface ColourRegion {
  hue: Range;
  lightness: Range;
  chroma: Range;
}

/**
 * What people mean by a word, which CSS's value for it often misses: its `turquoise` is pale, its `brown` is red, and
 * its `darkgrey` is lighter than its `grey`. The ranges start from the middle nine tenths of the answers in the XKCD colour
 * survey. They reach further toward the dull, as photos do, and less far into the hues of other words. `chocolate`,
 * `ivory` and `navy` are estimates.
 */
const regions = {
  red: { hue: [10, 38], lightness: [0.38, 0.68], chroma: [0.11, 0.4] },
  crimson: { hue: [0, 34], lightness: [0.33, 0.63], chroma: [0.1, 0.4] },
  maroon: { hue: [345, 36], lightness: [0.25, 0.52], chroma: [0.05, 0.19] },
  pink: { hue: [325, 22], lightness: [0.58, 0.93], chroma: [0.04, 0.4] },
  lightpink: { hue: [320, 35], lightness: [0.72, 0.94], chroma: [0.025, 0.18] },
  coral: { hue: [12, 48], lightness: [0.58, 0.82], chroma: [0.09, 0.23] },
  salmon: { hue: [5, 55], lightness: [0.6, 0.85], chroma: [0.06, 0.2] },
  orange: { hue: [36, 80], lightness: [0.58, 0.85], chroma: [0.11, 0.4] },
  darkorange: { hue: [33, 72], lightness: [0.5, 0.77], chroma: [0.11, 0.4] },
  brown: { hue: [28, 95], lightness: [0.25, 0.65], chroma: [0.03, 0.14] },
  chocolate: { hue: [25, 75], lightness: [0.22, 0.48], chroma: [0.025, 0.11] },
  tan: { hue: [48, 105], lightness: [0.58, 0.88], chroma: [0.035, 0.13] },
  beige: { hue: [48, 110], lightness: [0.68, 0.96], chroma: [0.02, 0.1] },
  ivory: { hue: [70, 115], lightness: [0.88, 1], chroma: [0.01, 0.06] },
  khaki: { hue: [72, 125], lightness: [0.52, 0.92], chroma: [0.035, 0.13] },
  gold: { hue: [72, 105], lightness: [0.62, 0.91], chroma: [0.085, 0.4] },
  yellow: { hue: [85, 118], lightness: [0.75, 1], chroma: [0.085, 0.4] },
  olive: { hue: [95, 135], lightness: [0.38, 0.75], chroma: [0.045, 0.17] },
  lime: { hue: [118, 146], lightness: [0.7, 0.95], chroma: [0.13, 0.4] },
  green: { hue: [116, 168], lightness: [0.25, 0.93], chroma: [0.04, 0.4] },
  darkgreen: { hue: [118, 178], lightness: [0.22, 0.55], chroma: [0.035, 0.4] },
  forestgreen: { hue: [120, 168], lightness: [0.28, 0.62], chroma: [0.04, 0.19] },
  seagreen: { hue: [142, 190], lightness: [0.48, 0.9], chroma: [0.05, 0.21] },
  aquamarine: { hue: [155, 212], lightness: [0.58, 0.93], chroma: [0.055, 0.19] },
  turquoise: { hue: [163, 216], lightness: [0.55, 0.92], chroma: [0.05, 0.4] },
  darkturquoise: { hue: [163, 216], lightness: [0.38, 0.78], chroma: [0.045, 0.4] },
  teal: { hue: [163, 220], lightness: [0.38, 0.8], chroma: [0.04, 0.17] },
  cyan: { hue: [170, 220], lightness: [0.62, 0.94], chroma: [0.06, 0.4] },
  lightblue: { hue: [205, 272], lightness: [0.65, 0.93], chroma: [0.03, 0.18] },
  skyblue: { hue: [212, 270], lightness: [0.6, 0.91], chroma: [0.04, 0.18] },
  azure: { hue: [210, 268], lightness: [0.5, 0.86], chroma: [0.07, 0.4] },
  blue: { hue: [220, 285], lightness: [0.2, 0.9], chroma: [0.04, 0.4] },
  slateblue: { hue: [215, 288], lightness: [0.38, 0.72], chroma: [0.03, 0.13] },
  steelblue: { hue: [210, 275], lightness: [0.4, 0.75], chroma: [0.03, 0.12] },
  navy: { hue: [238, 288], lightness: [0.15, 0.44], chroma: [0.035, 0.22] },
  indigo: { hue: [263, 310], lightness: [0.22, 0.58], chroma: [0.06, 0.4] },
  lavender: { hue: [280, 335], lightness: [0.55, 0.9], chroma: [0.03, 0.2] },
  violet: { hue: [280, 335], lightness: [0.3, 0.76], chroma: [0.06, 0.4] },
  purple: { hue: [286, 345], lightness: [0.25, 0.73], chroma: [0.05, 0.4] },
  plum: { hue: [305, 10], lightness: [0.24, 0.58], chroma: [0.04, 0.19] },
  magenta: { hue: [319, 8], lightness: [0.43, 0.73], chroma: [0.13, 0.4] },
  grey: { hue: [0, 360], lightness: [0.38, 0.85], chroma: [0, 0.035] },
  darkgrey: { hue: [0, 360], lightness: [0.24, 0.55], chroma: [0, 0.035] },
} satisfies Record<string, ColourRegion>;

const synonyms = { aqua: regions.cyan, fuchsia: regions.magenta, gray: regions.grey, darkgray: regions.darkgrey };

/** By CSS name. */
export const colourWords = new Map<string, ColourRegion>(Object.entries({ ...regions, ...synonyms }));
