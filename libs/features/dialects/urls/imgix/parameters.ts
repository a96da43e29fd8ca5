import type { Colour } from '#imaging';
import { badValue, readEach, unsupported } from '../unsupported.js';
import { colourIn, entryOf, maxLength, numberIn, pictureFormatOf, ratioIn } from '../values.js';

type Reader<Value> = (value: string, key: string) => Value;

const between =
  (least: number, most: number): Reader<number> =>
  (value, key) =>
    numberIn(key, value, least, most);

const oneOf =
  <const Value extends string>(...known: Value[]): Reader<Value> =>
  (value, key) => {
    const found = known.find((name) => name === value);
    if (!found) throw unsupported(`${key}=${value}`);
    return found;
  };

const listOf =
  <Value>(read: Reader<Value>): Reader<Value[]> =>
  (value, key) =>
    value
      .split(',')
      .filter(Boolean)
      .map((item) => read(item.trim(), key));

const flag: Reader<boolean> = (value) => !/^(0|false)$/i.test(value);

/** With four or eight digits, the alpha comes first. */
const colour: Reader<Colour> = (value, key) =>
  colourIn(key, value.replace(/^#?(?:([\da-f])([\da-f]{3})|([\da-f]{2})([\da-f]{6}))$/i, '$2$1$4$3'));

const format: Reader<string> = (value) => {
  const found = pictureFormatOf(value.replace(/^pjpg$/, 'jpg').replace(/^png32$/, 'png'));
  if (!found) throw unsupported(`fm=${value}`);
  return found;
};

const sides = { left: 0, top: 0, center: 0.5, middle: 0.5, right: 1, bottom: 1 };

/** Each of `x` and `y` is in pixels, a share of the picture's side, or a share of the room that the rectangle leaves. */
const rect: Reader<{ x: number | { room: number }; y: number | { room: number }; width: number; height: number }> = (
  value,
) => {
  const [x, y, width, height, ...rest] = value.split(',').map((part) => part.trim());
  if (x === undefined || y === undefined || !width || !height || rest.length > 0)
    throw badValue('rect', 'x,y,w,h', value);
  const start = (text: string): number | { room: number } => {
    const room = entryOf(sides, text);
    return room === undefined ? numberIn('rect', text, 0, 1e6) : { room };
  };
  return {
    x: start(x),
    y: start(y),
    width: numberIn('rect', width, 0.0001, 1e6),
    height: numberIn('rect', height, 0.0001, 1e6),
  };
};

const readers = {
  w: between(0, maxLength),
  h: between(0, maxLength),
  'max-w': between(1, maxLength),
  'max-h': between(1, maxLength),
  dpr: between(0, 8),
  ar: (value: string) => ratioIn('ar', value),
  fit: oneOf('clip', 'crop', 'facearea', 'fill', 'fillmax', 'max', 'min', 'scale'),
  crop: listOf(oneOf('top', 'bottom', 'left', 'right', 'center', 'faces', 'entropy', 'edges', 'focalpoint')),
  'fp-x': between(0, 1),
  'fp-y': between(0, 1),
  'fp-z': between(1, 100),
  facepad: between(1, 100),
  rect,
  flip: oneOf('h', 'v', 'hv'),
  orient: oneOf('90', '180', '270'),
  pad: between(0, maxLength),
  fill: oneOf('solid'),
  'fill-color': colour,
  bg: colour,
  bri: between(-100, 100),
  con: between(-100, 100),
  sat: between(-100, 100),
  hue: between(-360, 360),
  sepia: between(0, 100),
  invert: flag,
  blur: between(0, 10_000),
  sharp: between(0, 100),
  usm: between(0, 100),
  px: between(0, 100),
  mask: oneOf('ellipse', 'corners'),
  'corner-radius': between(0, maxLength),
  trim: oneOf('color'),
  auto: listOf(oneOf('format', 'compress')),
  fm: format,
  q: between(0, 100),
  cs: oneOf('srgb', 'tinysrgb', 'strip'),
  frame: oneOf('1'),
  page: between(1, 1e6),
  dl: (value: string) => value,
  expires: between(0, 1e11),
  lossless: (value: string) => {
    if (flag(value, 'lossless')) throw unsupported('lossless');
  },
};

export type ImgixParameters = { [Key in keyof typeof readers]?: ReturnType<(typeof readers)[Key]> };

const aliases = {
  width: 'w',
  height: 'h',
  f: 'fit',
  or: 'orient',
  inv: 'invert',
  fillcolor: 'fill-color',
  'max-width': 'max-w',
  'max-height': 'max-h',
};

/** imgix's other parameters that change the answer, with their short names. It ignores those that it does not know, as we do. */
const others =
  /^(bg-|blend|border|duotone|face|fill-|fp-|mark|mask|min-|object-|pad-|rot|trim|txt|upscale|usm|video-|(b[acfhmpswxy]?|balph|m[abfhpswxy]?|malph|mtile|t[acflpt]?|tcl|tsh|tsz|colorquant|colors|dpi|exp|fps|gam|high|htn|interval|loop|lp-blur|mono|monochrome|nrs?|palette|reverse|shad|skip|transparency|vib)$)/;

/** Of a repeated key, the last counts. */
export function readParameters(pairs: [string, string][]): ImgixParameters {
  const parameters: Record<string, unknown> = {};
  readEach(pairs, ([given, value]) => {
    const key = entryOf(aliases, given) ?? given;
    const read = entryOf<Reader<unknown>>(readers, key);
    if (value === '' && key !== 'dl') return;
    if (read) parameters[key] = read(value, key);
    else if (others.test(key) && !/^(0|false)$/.test(value)) throw unsupported(key);
  });
  return parameters;
}
