import type { Tailoring } from '#delivery';
import type { Gravity, Rectangle } from '#imaging';
import { anchor } from '#imaging/types';
import type { Size } from '#platform';
import { middleOf, unionOf, type PassList } from '../passes.js';
import { unsupported } from '../unsupported.js';
import { boxOf, entryOf, numberIn, ratioIn, scaledBy, toCover, toFit, whole, within } from '../values.js';
import { colourOf, compass, compassIn, lengthIn, pixelsOf, type Edit, type Length, type Scene } from './scene.js';
import type { Step } from './steps.js';

/** Which part a crop keeps. */
interface Focus {
  faces?: 'largest' | 'all';
  /** Where there is no face. `point` is that of `x` and `y`. */
  otherwise: Gravity | 'auto' | 'point';
}

interface Sizing {
  w?: Length;
  h?: Length;
  x?: Length;
  y?: Length;
  ratio?: number;
  zoom: number;
  /** None where the step has no `g`. */
  focus?: Focus;
}

/** The side of a thumbnail, as a multiple of its face's. */
const faceMargin = 1.6;

const least = (factor: number): number => Math.min(1, factor);

/** `g_auto` keeps faces if there are any. */
function focusIn({ values }: Step): Focus | undefined {
  const value = values.get('g');
  if (value === undefined) return undefined;
  const side = entryOf(compass, value);
  if (side) return { otherwise: side };
  if (value === 'xy_center') return { otherwise: 'point' };
  if (/^auto(:(subject|classic|faces?))?$/.test(value)) return { faces: 'all', otherwise: 'auto' };
  const [, faces, otherwise = 'north'] = /^(faces?)(?::(center|auto))?$/.exec(value) ?? [];
  if (!faces) throw unsupported(`g_${value}`);
  return { faces: faces === 'face' ? 'largest' : 'all', otherwise: otherwise as Focus['otherwise'] };
}

/** `g_face` is wrong without them, and `g_auto` only worse. */
export function facesIn(steps: Step[]): Tailoring['faces'] {
  const gravities = steps.map(({ values }) => values.get('g') ?? '');
  if (gravities.some((value) => value.includes('face'))) return 'needed';
  return gravities.some((value) => value.startsWith('auto')) ? 'wanted' : undefined;
}

function facesOf({ faces = [] }: PassList, focus?: Focus): Rectangle | undefined {
  const largestFirst = faces.toSorted((a, b) => b.width - a.width);
  return focus?.faces && faces.length > 0
    ? unionOf(focus.faces === 'all' ? faces : largestFirst.slice(0, 1))
    : undefined;
}

function offsetsOf({ x, y }: Sizing, { width, height }: Size, density: number): { left: number; top: number } {
  return { left: pixelsOf(x, width, density) ?? 0, top: pixelsOf(y, height, density) ?? 0 };
}

/** Until ingest has looked for faces, the most striking part is likelier to have one than a side is. */
function keep(picture: PassList, size: Size, focus: Focus | undefined, point: { left: number; top: number }): void {
  const faces = facesOf(picture, focus);
  const otherwise = focus?.faces && !picture.faces ? 'auto' : (focus?.otherwise ?? 'center');
  if (faces) picture.crop(size, middleOf(faces));
  else if (otherwise === 'auto') picture.seek(size, 'attention');
  else picture.crop(size, otherwise === 'point' ? point : otherwise);
}

/** The size that a step asks for, in the result's pixels. From here on the picture has the URL's density. */
function targetOf(scene: Scene, { w, h, ratio }: Sizing): Size {
  const { picture, dpr, density } = scene;
  const { width, height } = picture.size;
  if (w ?? h) scene.density = dpr;
  const sides = {
    width: pixelsOf(w, (width * dpr) / density, dpr),
    height: pixelsOf(h, (height * dpr) / density, dpr),
  };
  return boxOf(picture.size, sides, ratio);
}

/** With one side and no ratio, the other side only follows, and its rounding must not decide the scale. */
function factorFor(by: typeof toFit, size: Size, box: Size, { w, h, ratio }: Sizing): number {
  if (ratio ?? (w && h)) return (w ?? h) ? by(size, box) : 1;
  return h ? box.height / size.height : box.width / size.width;
}

function fit(scene: Scene, sizing: Sizing, bound = (factor: number): number => factor): Size {
  const { picture } = scene;
  const box = targetOf(scene, sizing);
  picture.scale(scaledBy(picture.size, bound(factorFor(toFit, picture.size, box, sizing))));
  return box;
}

function fill(scene: Scene, sizing: Sizing, bound = (factor: number): number => factor): void {
  const { picture } = scene;
  const { left, top } = offsetsOf(sizing, picture.size, scene.density);
  const box = targetOf(scene, sizing);
  const factor = bound(factorFor(toCover, picture.size, box, sizing));
  picture.scale(scaledBy(picture.size, factor));
  keep(picture, within(box, picture.size), sizing.focus, { left: left * factor, top: top * factor });
}

/** The faces with their margin, in this shape, as far as the picture reaches. */
function cropToFaces(picture: PassList, faces: Rectangle, shape: Size, zoom: number): void {
  const margin = ((faceMargin - 1) * Math.min(faces.width, faces.height)) / zoom;
  const wanted = toCover(shape, { width: faces.width / zoom + margin, height: faces.height / zoom + margin });
  picture.crop(within(scaledBy(shape, Math.min(wanted, toFit(shape, picture.size))), picture.size), middleOf(faces));
}

function thumb(scene: Scene, sizing: Sizing): void {
  const { picture } = scene;
  const faces = facesOf(picture, sizing.focus);
  if (!faces) return fill(scene, sizing);
  const box = targetOf(scene, sizing);
  cropToFaces(picture, faces, box, sizing.zoom);
  picture.scale(box);
}

function crop({ picture, density }: Scene, sizing: Sizing): void {
  const { w, h, x, y, ratio, focus } = sizing;
  const { size } = picture;
  const faces = facesOf(picture, focus);
  if (faces && !(w ?? h ?? ratio)) return cropToFaces(picture, faces, faces, sizing.zoom);
  const sides = { width: pixelsOf(w, size.width, density), height: pixelsOf(h, size.height, density) };
  const box = ratio
    ? boxOf(size, sides, ratio)
    : { width: whole(sides.width ?? size.width), height: whole(sides.height ?? size.height) };
  const offsets = offsetsOf(sizing, size, density);
  const side = focus?.otherwise ?? 'northwest';
  if (!(x ?? y) || focus?.faces || side === 'auto' || side === 'point')
    return keep(picture, within(box, size), focus, offsets);
  const at = anchor(size, box, side, offsets.left, offsets.top);
  const left = Math.max(0, at.left);
  const top = Math.max(0, at.top);
  const width = Math.min(size.width, at.left + box.width) - left;
  picture.frame({ left, top, width, height: Math.min(size.height, at.top + box.height) - top });
}

function padding(step: Step, bound: (factor: number) => number): (scene: Scene, sizing: Sizing) => void {
  const gravity = compassIn(step, 'with padding');
  const given = step.values.get('b');
  const colour = given && colourOf('b', given);
  return (scene, sizing) => {
    const { picture } = scene;
    const { w, h, ratio } = sizing;
    const box = fit(scene, sizing, bound);
    const { size } = picture;
    const around = ratio && !(w ?? h) ? boxOf(size, { width: Math.max(size.width, size.height * ratio) }, ratio) : box;
    const canvas = { width: Math.max(around.width, size.width), height: Math.max(around.height, size.height) };
    const { left, top } = offsetsOf(sizing, canvas, scene.density);
    picture.pad(canvas, gravity, left, top);
    const paint = colour ?? scene.padding;
    const isPadded = canvas.width > size.width || canvas.height > size.height;
    if (isPadded && paint && !paint.endsWith('00')) picture.apply('background', paint);
  };
}

const modes: Record<string, (step: Step) => (scene: Scene, sizing: Sizing) => unknown> = {
  scale: () => (scene, sizing) => scene.picture.scale(targetOf(scene, sizing)),
  fit: () => fit,
  limit: () => (scene, sizing) => fit(scene, sizing, least),
  mfit: () => (scene, sizing) => fit(scene, sizing, (factor) => Math.max(1, factor)),
  fill: () => fill,
  auto: () => fill,
  lfill: () => (scene, sizing) => fill(scene, sizing, least),
  thumb: () => thumb,
  crop: () => crop,
  pad: (step) => padding(step, (factor) => factor),
  lpad: (step) => padding(step, least),
  mpad: (step) => padding(step, () => 1),
};

/** What a step's `c`, `w`, `h`, `ar`, `g`, `x`, `y` and `z` do, if anything. */
export function resizeIn(step: Step): Edit | undefined {
  const { values } = step;
  const name = values.get('c') ?? 'scale';
  const mode = entryOf(modes, name);
  if (!mode) throw unsupported(`c_${name}`);
  const ratio = values.get('ar');
  const zoom = values.get('z');
  const sizing: Sizing = {
    w: lengthIn(step, 'w'),
    h: lengthIn(step, 'h'),
    x: lengthIn(step, 'x'),
    y: lengthIn(step, 'y'),
    ratio: ratio === undefined ? undefined : ratioIn('ar_', ratio),
    zoom: zoom === undefined ? 1 : numberIn('z_', zoom, 0.01, 100),
    focus: /^(l?fill|auto|thumb|crop)$/.test(name) ? focusIn(step) : undefined,
  };
  const hasSize = Boolean(sizing.w ?? sizing.h ?? sizing.ratio);
  const zoomsToFaces = sizing.focus?.faces && (name === 'thumb' || (name === 'crop' && !hasSize));
  if (sizing.zoom !== 1 && !zoomsToFaces) throw unsupported('z_', 'except in a thumbnail or a crop of faces');
  if (!hasSize && name !== 'crop' && !zoomsToFaces) return undefined;
  const edit = mode(step);
  return (scene) => void edit(scene, sizing);
}
