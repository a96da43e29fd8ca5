import { textSchema } from '#delivery';
import type { Gravity, Layer } from '#imaging';
import { anchor, overhangs } from '#imaging/types';
import { BadInput, type Size } from '#platform';
import { unionOf } from '../passes.js';
import { badValue, readEach, unsupported } from '../unsupported.js';
import { boxOf, decoded, numberIn, ratioIn, scaledBy, toFit } from '../values.js';
import { opacityOf } from './effects.js';
import { colourOf, compassIn, lengthIn, pixelsOf, type Edit, type Scene } from './scene.js';
import type { Step } from './steps.js';

/** The fonts that we draw, or draw in one of the same widths. */
const fonts = /^(arial|helvetica( neue)?|times( new roman)?|courier( new)?|arimo|tinos|cousine|noto (sans|serif))$/i;
const textStyles = /^(bold|italic|normal|center|none)$/;
const maxLayerPixels = 25e6;

const pictureKeys = new Set(['l', 'u', 'c', 'w', 'h', 'ar', 'o', 'g', 'x', 'y', 'e']);
const textKeys = new Set(['l', 'c', 'w', 'o', 'g', 'x', 'y', 'co', 'b']);
const blends = ['multiply', 'screen', 'overlay'];

export const beginsLayer = ({ values }: Step): boolean => values.has('l') || values.has('u');

/** A layer's steps, from the one that names it to `fl_layer_apply`, as one. */
export function merged(steps: Step[]): Step {
  const resizing = steps.filter(({ values }) => ['w', 'h', 'ar'].some((key) => values.has(key)));
  if (resizing.length > 1) throw unsupported('l_', 'with more than one step that resizes the layer');
  if (steps.slice(1).some(beginsLayer)) throw unsupported('l_', 'within a layer');
  // An earlier step's gravity is that of the layer's own crop.
  const cropGravity = steps
    .slice(0, -1)
    .find(({ values }) => values.has('c') && (values.get('g') ?? 'center') !== 'center');
  if (cropGravity) throw unsupported('g_', "in a layer's own crop");
  const values = new Map(steps.flatMap((step) => [...step.values]));
  return { values, flags: steps.flatMap(({ flags }) => flags), isNamed: false };
}

/** The public id of a layer's picture, in which a colon stands for each slash. */
export function overlayIn({ values }: Step): string | undefined {
  const name = values.get('l') ?? values.get('u') ?? '';
  const kind = /^(text|fetch|video|audio|subtitles|lut|private|authenticated):/.exec(name)?.[1];
  if (kind && (kind !== 'text' || !values.has('l'))) throw unsupported(`${values.has('l') ? 'l' : 'u'}_${kind}`);
  return kind ? undefined : name.replace(/^image:/, '').replaceAll(':', '/');
}

export function layerIn(step: Step, isVideo: boolean): Edit {
  const overlay = overlayIn(step);
  const allowed = overlay === undefined ? textKeys : pictureKeys;
  readEach(step.values.keys(), (key) => {
    if (!allowed.has(key)) throw unsupported(`${key}_`, 'in a layer');
  });
  const gravity = compassIn(step, 'for a layer');
  const x = lengthIn(step, 'x');
  const y = lengthIn(step, 'y');
  const opacity = opacityOf(step.values.get('o') ?? '100');
  const layerOf = overlay === undefined ? textIn(step) : pictureIn(step, overlay);
  const mayGrow = !isVideo && !step.flags.includes('no_overflow');
  return (scene) => {
    const { picture, density } = scene;
    const place = {
      gravity,
      x: Math.round(pixelsOf(x, picture.size.width, density) ?? 0),
      y: Math.round(pixelsOf(y, picture.size.height, density) ?? 0),
    };
    const layer = { ...layerOf(scene, gravity), ...place, ...(opacity < 1 && { opacity }) };
    picture.overlay(mayGrow && layer.type === 'image' ? withRoom(scene, layer) : layer);
  };
}

/** The canvas grows to hold a layer that reaches past it. */
function withRoom({ picture }: Scene, layer: Layer & { type: 'image' }): Layer {
  const size = { width: layer.width ?? 0, height: layer.height ?? 0 };
  const covered = { ...anchor(picture.size, size, layer.gravity, layer.x, layer.y), ...size };
  if (!overhangs(covered, picture.size)) return layer;
  const canvas = unionOf([covered, { left: 0, top: 0, ...picture.size }]);
  picture.frame(canvas);
  return { ...layer, gravity: 'northwest', x: covered.left - canvas.left, y: covered.top - canvas.top };
}

type LayerMaker = (scene: Scene, gravity: Gravity) => Layer;

function pictureIn(step: Step, name: string): LayerMaker {
  const { values, flags } = step;
  const mode = values.get('c') ?? 'scale';
  if (!/^(scale|fit|limit|fill)$/.test(mode)) throw unsupported(`c_${mode}`, 'in a layer');
  const effect = values.get('e');
  if (effect !== undefined && (!blends.includes(effect) || values.has('u')))
    throw unsupported(`e_${effect}`, 'in a layer');
  const blend = values.has('u') ? 'dest-over' : effect;
  const w = lengthIn(step, 'w');
  const h = lengthIn(step, 'h');
  const aspect = values.get('ar');
  const ratio = aspect === undefined ? undefined : ratioIn('ar_', aspect);
  return ({ picture, density, overlays }, gravity) => {
    const overlay = overlays.get(name);
    if (!overlay) throw new Error('an overlay was not looked up');
    const own = scaledBy(overlay, density);
    const basis = flags.includes('relative') ? picture.size : own;
    const box = boxOf(
      own,
      { width: pixelsOf(w, basis.width, density), height: pixelsOf(h, basis.height, density) },
      ratio,
    );
    const factor = Math.min(toFit(own, box), mode === 'limit' ? 1 : Infinity);
    const size: Size = mode === 'fit' || mode === 'limit' ? scaledBy(own, factor) : box;
    if (size.width * size.height > maxLayerPixels)
      throw new BadInput(
        `A layer of ${size.width} × ${size.height} is past the limit of ${maxLayerPixels / 1e6} megapixels`,
      );
    return { type: 'image', image: overlay.id, ...size, fit: mode === 'fill' ? 'cover' : 'fill', blend, gravity };
  };
}

/** Such as `l_text:Arial_40_bold:Hello`. A comma or a slash in the text is escaped twice. */
function textIn(step: Step): LayerMaker {
  const { values } = step;
  const [, style = '', ...words] = (values.get('l') ?? '').split(':');
  const [family = '', points = '', ...styles] = decoded(style).split('_');
  if (!fonts.test(family))
    throw unsupported(`l_text:${family}`, 'as a font. Arial, Helvetica, Times, Courier and Noto are');
  readEach(styles, (name) => {
    if (!textStyles.test(name)) throw unsupported(`l_text's ${name}`);
  });
  const size = numberIn("l_text's size", points, 1, 2000);
  const { data: text } = textSchema.safeParse(decoded(words.join(':')));
  if (!text?.trim()) throw badValue('l_text', 'a text of 1 to 1000 characters', words.join(':'));
  const wrap = lengthIn(step, 'w');
  if (wrap && values.get('c') !== 'fit') throw unsupported('w_', 'in a text layer without c_fit');
  const font = [family, ...styles.filter((name) => name === 'bold' || name === 'italic')].join(' ');
  const color = colourOf('co', values.get('co') ?? 'black');
  const background = values.get('b');
  const bgColor = background && colourOf('b', background);
  return ({ picture, density }, gravity) => {
    const width = pixelsOf(wrap, picture.size.width, density);
    return {
      type: 'text',
      text,
      font,
      size: size * density,
      color,
      bgColor,
      width: width && Math.ceil(width),
      gravity,
    };
  };
}
