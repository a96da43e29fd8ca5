import type { Size } from '#platform';
import type { Rectangle } from './picture.js';

export type Format = 'jpeg' | 'png' | 'webp' | 'avif' | 'gif';

export type Gravity =
  'northwest' | 'north' | 'northeast' | 'west' | 'center' | 'east' | 'southwest' | 'south' | 'southeast';

/** `#rrggbbaa`, in lower case. */
export type Colour = string;

/** In fractions of the upright picture. */
export interface Point {
  x: number;
  y: number;
}

/** In pixels. */
export interface Sides {
  top: number;
  right: number;
  bottom: number;
  left: number;
}

export interface Resize {
  width?: number;
  height?: number;
  /** Width over height. Given only without a size: the largest crop of that shape. */
  aspect?: number;
  fit?: 'contain' | 'fill' | 'inside' | 'outside';
  position?: Exclude<Gravity, 'center'> | 'entropy' | 'attention' | 'face';
  /** What a crop is centred on. */
  focus?: Point;
  kernel?: 'nearest' | 'cubic' | 'mitchell' | 'lanczos2';
  noEnlarge?: true;
  noReduce?: true;
}

/**
 * The part of the resized picture that is kept. A rectangle may reach past the picture's edges, and is transparent there.
 * One that `seeks` finds its own place within the picture.
 */
export type Window = Rectangle | (Size & { seeks: 'attention' | 'entropy' });

/** How far a pixel may differ from the border's colour, in levels of 255. The colour is otherwise the top left pixel's. */
export interface Trim {
  threshold: number;
  colour?: Colour;
}

export interface ColourChange {
  brightness?: number;
  contrast?: number;
  saturation?: number;
  hue?: number;
  tint?: Colour;
  /** From 0 to 1. */
  sepia?: number;
  invert?: true;
  /** Mixes this share of a colour into each pixel. */
  colorize?: { colour: Colour; share: number };
}

/** `x` and `y` count inwards from the edges that `gravity` names, and right and down from a centre. */
export interface Placement {
  gravity: Gravity;
  x?: number;
  y?: number;
}

export interface TextLayer extends Placement {
  type: 'text';
  text: string;
  color: Colour;
  font?: string;
  size?: number;
  shadow?: Colour;
  outline?: Colour;
  bgColor?: Colour;
  /** It wraps at this width, where the picture has more room. */
  width?: number;
  opacity?: number;
}

export interface ImageLayer extends Placement {
  type: 'image';
  /** Names a picture that the caller of `render` supplies. */
  image: string;
  width?: number;
  height?: number;
  /** With this it has exactly that width and height. Without, it keeps its shape and fits the picture. */
  fit?: 'fill' | 'cover';
  blend?: string;
  opacity?: number;
}

export type Layer = TextLayer | ImageLayer;

export interface Watermark {
  image?: string;
  text?: string;
  color?: Colour;
  width?: number;
  height?: number;
  scale?: number;
  gravity?: Gravity;
  /** Tiles across. Without it, there is one mark. */
  density?: number;
  opacity?: number;
  rotate?: number;
}

/**
 * Edits, as plain data in the order that they are carried out. What changes nothing is left out, so two passes that mean
 * the same are equal: the default fit is `cover`, position `center` and kernel `lanczos3`.
 */
export interface Pass {
  /** Only in a first pass. */
  trim?: true | Trim;
  region?: Rectangle;
  rotate?: number;
  flip?: true;
  flop?: true;
  resize?: Resize;
  window?: Window;
  colour?: ColourChange;
  blur?: number;
  /** An amount from 1 to 100, or the radius of libvips's own sharpening. */
  sharpen?: number | { sigma: number };
  /** The side of each block. */
  pixelate?: number;
  opacity?: number;
  /** The padding and the border lie inside the size that `resize` gives. */
  padding?: Sides;
  /** Names a picture that fills the render from behind. */
  backdrop?: string;
  background?: Colour;
  layers?: Layer[];
  watermark?: Watermark;
  border?: { width: number; colour: Colour };
  corners?: number | 'max';
}

/** A render: its first pass, and how it is encoded. */
export interface RenderPlan extends Pass {
  /** For edits in another order than one pass has. Each starts from the result of the one before. */
  next?: Pass[];
  format: Format;
  quality?: number;
  /** Colour is kept for each pixel, and not for each square of four. */
  fullChroma?: true;
  /** The only metadata that a render ever has. */
  credit?: { creator?: string; rights?: string };
}
