import type { RenderParameters } from './types.js';

export const defaultWidths = [320, 640, 960, 1280, 1920];

/** Layers travel as JSON in base64url. */
function spell(value: string | number | boolean | object): string {
  if (typeof value !== 'object') return String(value);
  const bytes = Array.from(new TextEncoder().encode(JSON.stringify(value)), (byte) => String.fromCharCode(byte));
  return btoa(bytes.join('')).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

/** A delivery URL with these parameters, which win over any that it has. */
export function withParameters(address: string, parameters: RenderParameters): string {
  const url = new URL(address);
  for (const [name, value] of Object.entries<RenderParameters['w']>(parameters))
    if (value !== undefined) url.searchParams.set(name, spell(value));
  return url.href;
}

/** The parameters of each width of a `srcset`. A height keeps its ratio to the width, and no width is past the picture's own. */
export function atWidths(
  parameters: RenderParameters,
  widths: number[],
  ownWidth?: number | null,
): (RenderParameters & { w: number })[] {
  const { w, h, ...rest } = parameters;
  const shown = new Set(widths.map((width) => Math.min(width, ownWidth ?? Infinity)));
  return Array.from(shown, (width) => ({
    ...rest,
    w: width,
    ...(h && { h: w ? Math.round((width * Number(h)) / Number(w)) : h }),
  }));
}

/** For `next/image`, whose `src` is then an asset's `url`. */
export function nextLoader({ src, width, quality }: { src: string; width: number; quality?: number }): string {
  return withParameters(src, { w: width, q: quality ?? 'auto', fmt: 'auto', no_enlarge: true });
}
