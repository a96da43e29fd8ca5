import type { PathBase, RenderParameters } from './types.js';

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

/** The URL of a path, which needs no request and no credential. Its file may be one that Safelight has not seen yet. */
export function pathUrl(base: PathBase, path: string, parameters: RenderParameters = {}): string {
  const root =
    'origin' in base ? base.origin.replace(/\/$/, '') : `${base.cdnUrl.replace(/\/$/, '')}/media/${base.slug}`;
  const parts = path.replace(/^\//, '').normalize().split('/');
  if (parts.some((part) => /^\.{0,2}$/.test(part)))
    throw new Error(`A path has no part that is empty, . or .., got ${path}`);
  return withParameters(`${root}/${parts.map(encodeURIComponent).join('/')}`, parameters);
}

export function pathSrcset(
  base: PathBase,
  path: string,
  parameters: RenderParameters = {},
  widths = defaultWidths,
): string {
  return atWidths(parameters, widths)
    .map((sized) => `${pathUrl(base, path, sized)} ${sized.w}w`)
    .join(', ');
}

/** With the version of a replaced file, so that no browser shows the one before. */
export const versioned = ({ version = 1 }: { version?: number }, parameters: RenderParameters): RenderParameters =>
  version > 1 ? { ...parameters, v: version } : parameters;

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

/** For `next/image`, whose `src` is then an asset's `url` or `pathUrl`. */
export function nextLoader({ src, width, quality }: { src: string; width: number; quality?: number }): string {
  return withParameters(src, { w: width, q: quality ?? 'auto', fmt: 'auto', no_enlarge: true });
}
