import type { Colour, Format, Gravity, Sides, Trim } from '#imaging';
import { badValue, readEach, unsupported } from '../unsupported.js';
import { colourIn, decoded, entryOf, maxLength, numberIn, pictureFormatOf } from '../values.js';

/** Offsets below 1 are shares of the picture's sides. For a point, they are the point. */
export interface Placement {
  at: Gravity | 'smart' | 'point';
  x: number;
  y: number;
}

const resizingTypes = ['fit', 'fill', 'fill-down', 'force', 'auto'] as const;

/** What changes pixels. A side of 0 follows from the other. */
export interface Processing {
  type?: (typeof resizingTypes)[number];
  width?: number;
  height?: number;
  minWidth?: number;
  minHeight?: number;
  zoomX?: number;
  zoomY?: number;
  dpr?: number;
  enlarge?: boolean;
  extend?: Placement;
  extendRatio?: Placement;
  gravity?: Placement;
  crop?: { width: number; height: number; gravity?: Placement };
  trim?: Trim;
  padding?: Sides;
  rotate?: number;
  flipX?: boolean;
  flipY?: boolean;
  background?: Colour;
  blur?: number;
  sharpen?: number;
  pixelate?: number;
}

export interface Options extends Processing {
  format?: Format;
  quality?: number;
  formatQualities?: Partial<Record<string, number>>;
  keepsCopyright?: boolean;
  isRaw?: boolean;
  expires?: number;
  fileName?: string;
  isAttachment?: boolean;
}

const compass: Record<string, Placement['at']> = {
  ce: 'center',
  no: 'north',
  so: 'south',
  ea: 'east',
  we: 'west',
  noea: 'northeast',
  nowe: 'northwest',
  soea: 'southeast',
  sowe: 'southwest',
  sm: 'smart',
  fp: 'point',
};

const isTrue = (value?: string): boolean => /^(1|t|true)$/i.test(value ?? '');

export const centre: Placement = { at: 'center', x: 0, y: 0 };

function placementIn(name: string, [type, x, y]: string[], earlier = centre): Placement {
  const at = type ? entryOf(compass, type) : earlier.at;
  if (!at) throw unsupported(`${name}:${type ?? ''}`);
  const [least, most] = at === 'point' ? [0, 1] : [-maxLength, maxLength];
  const offset = (text: string): number => numberIn(name, text, least, most);
  return { at, x: given(x, offset) ?? earlier.x, y: given(y, offset) ?? earlier.y };
}

function extensionIn(name: string, [isOn, ...gravity]: string[], earlier?: Placement): Placement | undefined {
  const placement = placementIn(name, gravity, earlier);
  if (placement.at === 'smart') throw unsupported(`${name}:sm`);
  return isTrue(isOn) ? placement : undefined;
}

export function formatIn(name: string): Format {
  const format = pictureFormatOf(name);
  if (!format) throw unsupported(`format:${name}`);
  return format;
}

type Reader = (values: string[], name: string, options: Options) => Options;

const length = (name: string, value = ''): number => Math.round(numberIn(name, value, 0, maxLength));
const given = <Value>(text: string | undefined, read: (text: string) => Value): Value | undefined =>
  text ? read(text) : undefined;

const size: Reader = ([width, height, enlarge, ...extend], name, options) => ({
  ...given(width, (text) => ({ width: length(name, text) })),
  ...given(height, (text) => ({ height: length(name, text) })),
  ...given(enlarge, (text) => ({ enlarge: isTrue(text) })),
  ...given(extend[0], () => ({ extend: extensionIn(name, extend, options.extend) })),
});

const resizingType: Reader = ([value = ''], name) => {
  const type = resizingTypes.find((known) => known === value);
  if (!type) throw badValue(name, `one of ${resizingTypes.join(', ')}`, value);
  return { type };
};

const padding: Reader = (values, name, { padding: before }) => {
  const [top = before?.top ?? 0, right = top, bottom = top, left = right] = values.map((value) =>
    given(value, (text) => length(name, text)),
  );
  return { padding: { top, right, bottom, left } };
};

const trim: Reader = ([threshold, colour, ...equal], name) => {
  if (equal.some(isTrue)) throw unsupported(name, 'with equal sides');
  const paint = given(colour, (text) => colourIn(name, text));
  return { trim: given(threshold, (text) => ({ threshold: numberIn(name, text, 0, 255), colour: paint })) };
};

const background: Reader = (values, name) => {
  const levels = values.length === 3 ? Buffer.from(values.map((value) => numberIn(name, value, 0, 255))) : undefined;
  return { background: given(levels?.toString('hex') ?? values[0], (text) => colourIn(name, text)) };
};

const rotate: Reader = ([value = ''], name) => {
  const degrees = numberIn(name, value, -3600, 3600);
  if (degrees % 90 !== 0) throw badValue(name, 'a multiple of 90', value);
  return { rotate: degrees };
};

const formatQuality: Reader = (values, name, { formatQualities }) => {
  const pairs = values.flatMap((format, at) =>
    at % 2 === 0 ? [[pictureFormatOf(format) ?? '', numberIn(name, values[at + 1] ?? '', 0, 100)] as const] : [],
  );
  return { formatQualities: { ...formatQualities, ...Object.fromEntries(pairs) } };
};

/** For an option that we can honour only when it has its usual value. */
const onlyIf =
  (usual: boolean): Reader =>
  ([value], name) => {
    if (isTrue(value) !== usual) throw unsupported(`${name}:${value ?? ''}`);
    return {};
  };

/** For one that changes no pixel. */
const ignored: Reader = () => ({});

/** By their names, the full one first. */
const readers: Record<string, Reader> = {
  'resize rs': ([type, ...rest], name, options) => ({
    ...given(type, (text) => resizingType([text], name, options)),
    ...size(rest, name, options),
  }),
  'size s': size,
  'resizing_type rt': resizingType,
  'width w': ([value], name) => ({ width: length(name, value) }),
  'height h': ([value], name) => ({ height: length(name, value) }),
  'min-width mw': ([value], name) => ({ minWidth: length(name, value) }),
  'min-height mh': ([value], name) => ({ minHeight: length(name, value) }),
  'zoom z': ([x = '', y = x], name) => ({ zoomX: numberIn(name, x, 0.001, 100), zoomY: numberIn(name, y, 0.001, 100) }),
  dpr: ([value = ''], name) => ({ dpr: numberIn(name, value, 0.01, 10) }),
  'enlarge el': ([value]) => ({ enlarge: isTrue(value) }),
  'extend ex': (values, name, { extend }) => ({ extend: extensionIn(name, values, extend) }),
  'extend_aspect_ratio extend_ar exar': (values, name, { extendRatio }) => ({
    extendRatio: extensionIn(name, values, extendRatio),
  }),
  'gravity g': (values, name, { gravity }) => ({ gravity: placementIn(name, values, gravity) }),
  'crop c': ([width = '', height = '0', ...gravity], name, { crop }) => ({
    crop: {
      width: numberIn(name, width, 0, 1e6),
      height: numberIn(name, height, 0, 1e6),
      gravity: given(gravity[0], () => placementIn(name, gravity, crop?.gravity)) ?? crop?.gravity,
    },
  }),
  'trim t': trim,
  'padding pd': padding,
  'auto_rotate ar': onlyIf(true),
  'rotate rot': rotate,
  'flip fl': ([x, y]) => ({
    ...given(x, (text) => ({ flipX: isTrue(text) })),
    ...given(y, (text) => ({ flipY: isTrue(text) })),
  }),
  'background bg': background,
  'blur bl': ([value = ''], name) => ({ blur: numberIn(name, value, 0, 1000) }),
  'sharpen sh': ([value = ''], name) => ({ sharpen: numberIn(name, value, 0, 10) }),
  'pixelate pix': ([value], name) => ({ pixelate: length(name, value) }),
  'strip_metadata sm': ignored,
  'keep_copyright kcr': ([value]) => ({ keepsCopyright: isTrue(value) }),
  'strip_color_profile scp': ignored,
  'preserve_hdr ph': onlyIf(false),
  'enforce_thumbnail eth': ignored,
  'quality q': ([value = ''], name) => ({ quality: Math.round(numberIn(name, value, 0, 100)) }),
  'format_quality fq': formatQuality,
  'format f ext': ([value = '']) => ({ format: formatIn(value) }),
  raw: ([value]) => ({ isRaw: isTrue(value) }),
  'cachebuster cb': ignored,
  'expires exp': ([value = ''], name) => ({ expires: numberIn(name, value, 0, 1e11) }),
  'filename fn': ([value = '', isEncoded]) => ({
    fileName: isTrue(isEncoded) ? Buffer.from(value, 'base64url').toString() : decoded(value),
  }),
  'return_attachment att': ([value]) => ({ isAttachment: isTrue(value) }),
};

const byName = new Map(
  Object.entries(readers).flatMap(([names, read]) => names.split(' ').map((name) => [name, read] as const)),
);

/** A later option wins over an earlier one, in the arguments that it has. */
export function readOptions(given: string[][]): Options {
  const options: Options = {};
  readEach(given, ([name = '', ...values]) => {
    const read = byName.get(name);
    if (!read) throw unsupported(name);
    Object.assign(options, read(values, name, options));
  });
  return options;
}
