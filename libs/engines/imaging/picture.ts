import type { Size } from '#platform';

export interface Rectangle extends Size {
  left: number;
  top: number;
}

/** An upright sRGB copy of a picture, from which smaller renders and the models start. */
export interface Proxy extends Size {
  name: string;
}

/** The formats that ImageMagick decodes, since sharp as it is published cannot. */
export type MagickFormat = 'heic' | 'bmp' | 'jxl' | 'jp2' | 'j2k' | 'psd' | 'ico' | 'raw';

/** An RGB space that a file names without embedding a profile. */
export interface ColourSpace {
  /** x and y of red, green, blue and white. */
  chromaticities: number[];
  /** The power that turns a sample into light. Without one, sRGB's curve does. */
  gamma?: number;
}

/**
 * `colours` converts from the picture's `colourSpace`. `levels` scales samples that have no fixed range, and `stretch`
 * makes pixels square. `variables` are those of CSS.
 */
export type Conversion = 'magick' | 'pq' | 'hlg' | 'colours' | 'levels' | 'stretch' | 'variables';

/** What ingest learns of a picture. The size is upright, and of one frame. */
export interface Picture extends Size {
  format: 'jpeg' | 'png' | 'webp' | 'gif' | 'avif' | 'tiff' | 'svg' | MagickFormat;
  /** What sharp cannot do for this file by itself. HEIC and BMP always need `magick`, and do not list it. */
  needs?: Conversion[];
  colourSpace?: ColourSpace;
  frames: number;
  alpha: boolean;
  /** A progressive JPEG or an interlaced PNG, which is decoded whole. */
  interlaced?: boolean;
  /** Its colours need no conversion. */
  srgb: boolean;
  /** Upright sRGB with no metadata, so the stored file can be sent as a render. */
  plain: boolean;
  /** Smallest first. */
  proxies: Proxy[];
}

/** Decoded sRGB, 8 bits a sample, with or without alpha. */
export interface Pixels extends Size {
  data: Buffer;
  channels: 3 | 4;
}

/** A file's path, or its bytes. */
export type Source = string | Buffer;
