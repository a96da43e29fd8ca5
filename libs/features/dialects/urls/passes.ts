import type { Outline } from '#delivery';
import type { ColourChange, Gravity, Layer, Pass, Rectangle, Window } from '#imaging';
import { anchor, boundsAfterTurning, overhangs, windowAround } from '#imaging/types';
import { BadInput, type Size } from '#platform';
import { clamped, whole } from './values.js';

const maxPasses = 8;
const maxLayers = 20;

const colourEffects = ['brightness', 'contrast', 'saturation', 'hue', 'sepia', 'invert', 'colorize'] as const;
/** In the order of a pass. */
const effects = [
  ...colourEffects,
  ...(['blur', 'sharpen', 'pixelate', 'opacity', 'background', 'layers', 'border', 'corners'] as const),
];
type EffectName = (typeof effects)[number];
type Effects = Required<ColourChange & Pass>;
/** These treat each pixel by itself, so cropping, scaling or turning first gives the same picture. */
const pointwise = new Set<EffectName>([...colourEffects, 'opacity', 'background']);

interface Draft {
  /** Of the picture that the pass starts from. */
  source: Size;
  region?: Rectangle;
  rotate: number;
  flip: boolean;
  flop: boolean;
  scaled: Size;
  window?: Window;
  effects: Partial<Pick<Effects, EffectName>>;
}

const sizeOf = ({ width, height }: Size): Size => ({ width, height });
const isSame = (a: Size, b: Size): boolean => a.width === b.width && a.height === b.height;
const draftOf = (source: Size): Draft => ({ source, rotate: 0, flip: false, flop: false, scaled: source, effects: {} });
const isScaled = ({ source, region, rotate, scaled }: Draft): boolean =>
  !isSame(scaled, boundsAfterTurning(region ?? source, rotate));
const isTurned = ({ rotate, flip, flop }: Draft): boolean => rotate !== 0 || flip || flop;
const namesIn = ({ effects: given }: Draft): EffectName[] => effects.filter((name) => name in given);

/**
 * Takes edits in any order, and folds them into as few passes as give the same picture. It follows the picture's size and
 * its faces from edit to edit, since the next edit is measured by them.
 */
export class PassList {
  size: Size;
  /** Missing where it is not known whether there are any. */
  faces?: Rectangle[];
  private draft: Draft;
  private readonly done: Pass[] = [];
  private layerCount = 0;

  constructor(outline: Outline) {
    this.size = sizeOf(outline);
    this.faces = outline.faces;
    this.draft = draftOf(this.size);
  }

  scale(to: Size): void {
    const { width, height } = this.size;
    if (isSame(to, this.size)) return;
    // Detail that has been reduced away must not come back.
    const grows = to.width > width || to.height > height;
    this.endUnless(this.isPointwise() && !(grows && (isScaled(this.draft) || this.draft.window)));
    const x = to.width / width;
    const y = to.height / height;
    const { scaled, window } = this.draft;
    this.draft.scaled = window ? { width: whole(scaled.width * x), height: whole(scaled.height * y) } : sizeOf(to);
    this.draft.window = window && scaledWindow(window, scaled, this.draft.scaled, to);
    this.size = sizeOf(to);
    this.faces = this.faces?.map((face) => ({
      left: face.left * x,
      top: face.top * y,
      width: face.width * x,
      height: face.height * y,
    }));
  }

  /** Keeps this part. Where it reaches past the picture, it is transparent. */
  frame(part: Rectangle): void {
    const { left, top, width, height } = part;
    if (left === 0 && top === 0 && isSame(part, this.size)) return;
    if (
      width < 1 ||
      height < 1 ||
      left >= this.size.width ||
      top >= this.size.height ||
      left + width < 1 ||
      top + height < 1
    )
      throw new BadInput(`The crop lies outside the picture, which is ${this.size.width} × ${this.size.height}`);
    const pads = overhangs(part, this.size);
    const before = this.draft.window;
    const isPlain = !before || ('left' in before && !overhangs(before, this.draft.scaled));
    this.endUnless(pads ? !before && namesIn(this.draft).length === 0 : isPlain && this.isPointwise());
    const { draft } = this;
    const from = (outer?: Window): Rectangle =>
      outer && 'left' in outer
        ? { left: left + outer.left, top: top + outer.top, width, height }
        : { left, top, width, height };
    if (pads || draft.window || isScaled(draft) || isTurned(draft)) draft.window = from(draft.window);
    else {
      draft.region = from(draft.region);
      draft.scaled = { width, height };
    }
    this.size = { width, height };
    this.faces = this.faces
      ?.map((face) => ({ ...face, left: face.left - left, top: face.top - top }))
      .filter((face) => !overhangs({ ...middleOf(face), width: 0, height: 0 }, part));
  }

  /** Keeps a part of this size, which lies within the picture, at a side or as near to a point as it can. */
  crop(size: Size, place: Gravity | { left: number; top: number }, x = 0, y = 0): void {
    const { left, top } =
      typeof place === 'string'
        ? anchor(this.size, size, place, x, y)
        : windowAround({ x: place.left, y: place.top }, this.size, size);
    this.frame({
      left: clamped(left, 0, this.size.width - size.width),
      top: clamped(top, 0, this.size.height - size.height),
      ...sizeOf(size),
    });
  }

  /** Keeps the most striking part of this size, which only the pixels can tell. */
  seek(size: Size, seeks: 'attention' | 'entropy'): void {
    if (isSame(size, this.size)) return;
    this.endUnless(!this.draft.window && this.isPointwise());
    this.draft.window = { ...sizeOf(size), seeks };
    this.size = sizeOf(size);
    this.faces = undefined;
  }

  /** Puts the picture on a transparent canvas that is no smaller. */
  pad(canvas: Size, gravity: Gravity, x = 0, y = 0): void {
    const { left, top } = anchor(canvas, this.size, gravity, x, y);
    this.frame({
      left: 0 - clamped(left, 0, canvas.width - this.size.width),
      top: 0 - clamped(top, 0, canvas.height - this.size.height),
      ...sizeOf(canvas),
    });
  }

  /** Clockwise. */
  turn(angle: number): void {
    const degrees = ((angle % 360) + 360) % 360;
    if (degrees === 0) return;
    const isSquare = degrees % 90 === 0;
    const isUntouched = !isScaled(this.draft) && !isTurned(this.draft) && namesIn(this.draft).length === 0;
    this.endUnless(!this.draft.window && (isSquare ? this.isPointwise() : isUntouched));
    const { draft, size } = this;
    const { flip, flop } = draft;
    draft.rotate = (draft.rotate + degrees) % 360;
    // A pass turns before it mirrors.
    if (degrees % 180 === 90) Object.assign(draft, { flip: flop, flop: flip });
    draft.scaled = boundsAfterTurning(draft.scaled, degrees);
    this.size = draft.scaled;
    this.faces = this.faces?.map((face) => turnedWithin(face, size, degrees));
  }

  mirror(axis: 'horizontal' | 'vertical'): void {
    this.endUnless(!this.draft.window && this.isPointwise());
    const { width, height } = this.size;
    const field = axis === 'horizontal' ? 'flop' : 'flip';
    this.draft[field] = !this.draft[field];
    this.faces = this.faces?.map((face) =>
      field === 'flop'
        ? { ...face, left: width - face.left - face.width }
        : { ...face, top: height - face.top - face.height },
    );
  }

  apply<Name extends Exclude<EffectName, 'layers' | 'border'>>(name: Name, value: Effects[Name]): void {
    // A pass's border follows its corners, where later corners would cut it.
    if (name === 'corners') this.endUnless(!this.draft.effects.border);
    // Nothing is transparent right after an opaque background, so a second one would paint nothing.
    const isOpaque = namesIn(this.draft).at(-1) === 'background' && this.draft.effects.background?.endsWith('ff');
    if (name !== 'background' || !isOpaque) this.add(name, value);
  }

  overlay(layer: Layer): void {
    this.layerCount++;
    if (this.layerCount > maxLayers) throw new BadInput(`The URL has more than the limit of ${maxLayers} layers`);
    const below = namesIn(this.draft).at(-1) === 'layers' ? this.draft.effects.layers : undefined;
    if (below) below.push(layer);
    else this.add('layers', [layer]);
  }

  /** It lies around the picture, which grows by it. */
  border(border: Effects['border'], corners?: Effects['corners']): void {
    const { width } = border;
    this.add('border', border);
    if (corners) this.add('corners', corners);
    this.size = { width: this.size.width + 2 * width, height: this.size.height + 2 * width };
    this.faces = this.faces?.map((face) => ({ ...face, left: face.left + width, top: face.top + width }));
  }

  passes(): Pass[] {
    const last = passOf(this.draft);
    return Object.keys(last).length > 0 ? [...this.done, last] : [...this.done];
  }

  private add<Name extends EffectName>(name: Name, value: Effects[Name]): void {
    this.endUnless(namesIn(this.draft).every((earlier) => effects.indexOf(earlier) < effects.indexOf(name)));
    this.draft.effects[name] = value;
  }

  private isPointwise(): boolean {
    return namesIn(this.draft).every((name) => pointwise.has(name));
  }

  private endUnless(folds: boolean): void {
    if (folds) return;
    if (this.done.length + 1 >= maxPasses)
      throw new BadInput(`The edits of this URL need more than the limit of ${maxPasses} passes over the picture`);
    this.done.push(passOf(this.draft));
    this.draft = draftOf(this.size);
  }
}

export const middleOf = ({ left, top, width, height }: Rectangle): { left: number; top: number } => ({
  left: left + width / 2,
  top: top + height / 2,
});

/** The least rectangle that holds them all. */
export function unionOf(parts: Rectangle[]): Rectangle {
  const left = Math.min(...parts.map((part) => part.left));
  const top = Math.min(...parts.map((part) => part.top));
  const right = Math.max(...parts.map((part) => part.left + part.width));
  const bottom = Math.max(...parts.map((part) => part.top + part.height));
  return { left, top, width: right - left, height: bottom - top };
}

/** A window that lay within the picture still does, however its edges are rounded. */
function scaledWindow(window: Window, before: Size, after: Size, size: Size): Window {
  if (!('left' in window)) return { ...window, ...sizeOf(size) };
  const start = (offset: number, side: keyof Size): number => {
    const moved = Math.round((offset * size[side]) / window[side]) + 0;
    const room = after[side] - size[side];
    return offset >= 0 && offset + window[side] <= before[side]
      ? clamped(moved, 0, room)
      : Math.max(moved, 1 - size[side]);
  };
  return { left: start(window.left, 'width'), top: start(window.top, 'height'), ...sizeOf(size) };
}

function turnedWithin(part: Rectangle, picture: Size, degrees: number): Rectangle {
  const cos = Math.cos((degrees * Math.PI) / 180);
  const sin = Math.sin((degrees * Math.PI) / 180);
  const u = middleOf(part).left - picture.width / 2;
  const v = middleOf(part).top - picture.height / 2;
  const outer = boundsAfterTurning(picture, degrees);
  const { width, height } = boundsAfterTurning(part, degrees);
  return {
    left: u * cos - v * sin + (outer.width - width) / 2,
    top: u * sin + v * cos + (outer.height - height) / 2,
    width,
    height,
  };
}

function passOf(draft: Draft): Pass {
  const { region, rotate, flip, flop, scaled, window } = draft;
  const entries = namesIn(draft).map((name) => [name, draft.effects[name]] as const);
  const isColour = ([name]: (typeof entries)[number]): boolean => colourEffects.some((colour) => colour === name);
  // A pass counts its border within its size.
  const around = 2 * (draft.effects.border?.width ?? 0);
  return {
    ...(region && { region }),
    ...(rotate !== 0 && { rotate }),
    ...(flip && { flip }),
    ...(flop && { flop }),
    ...(isScaled(draft) && { resize: { width: scaled.width + around, height: scaled.height + around, fit: 'fill' } }),
    ...(window && { window }),
    ...(entries.some(isColour) && { colour: Object.fromEntries(entries.filter(isColour)) }),
    ...Object.fromEntries(entries.filter((entry) => !isColour(entry))),
  };
}
