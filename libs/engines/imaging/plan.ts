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
}

export interface ImageLayer extends Placement {
  type: 'image';
  /** Names a picture that the caller of `render` supplies. */
  image: string;
  width?: number;
  height?: number;
  blend?: string;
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
 * A render, as plain data in the order that it is carried out. What changes nothing is left out, so two plans that mean
 * the same are equal: the default fit is `cover`, position `center` and kernel `lanczos3`.
 */
export interface RenderPlan {
  trim?: true;
  region?: Rectangle;
  rotate?: number;
  flip?: true;
  flop?: true;
  resize?: Resize;
  colour?: { brightness?: number; contrast?: number; saturation?: number; hue?: number; tint?: Colour };
  blur?: number;
  /** From 1 to 100. */
  sharpen?: number;
  /** The padding and the border lie inside the size that `resize` gives. */
  padding?: Sides;
  /** Names a picture that fills the render from behind. */
  backdrop?: string;
  background?: Colour;
  layers?: Layer[];
  watermark?: Watermark;
  border?: { width: number; colour: Colour };
  corners?: number | 'max';
  format: Format;
  quality?: number;
  /** Colour is kept for each pixel, and not for each square of four. */
  fullChroma?: true;
  /** The only metadata that a render ever has. */
  credit?: { creator?: string; rights?: string };
}
