import type { Outline, Pairs, Tailoring } from '#delivery';
import type { Pass } from '#imaging';
import type { Size } from '#platform';

/** What is known of the file that a URL names. Nothing is, until it has been found. */
export interface FileFacts {
  /** Its usual extension, such as `jpg`. */
  format?: string;
  /** In seconds. */
  duration?: number;
}

/** The asset that a layer shows. */
export interface Overlay extends Size {
  id: string;
}

export interface Edits extends Omit<Tailoring, 'images' | 'passesFor'> {
  /** The names of the pictures that its layers use. */
  overlays: string[];
  passesFor(outline: Outline, overlays: Map<string, Overlay>): Pass[];
}

/** What a URL asks to be done with its file, whatever its dialect. */
export interface Wishes {
  /** Those that our own parameters can state. */
  pairs: Pairs;
  edits?: Edits;
  /** As the URL names them, its parameters other than a named transformation, a width and a format. */
  freeForm: string[];
  fileName?: string;
}

/** Leaves out what has no value. */
export const pairsFrom = (parameters: Record<string, string | number | boolean | undefined>): Pairs =>
  Object.entries(parameters).flatMap(([key, value]): Pairs => (value === undefined ? [] : [[key, String(value)]]));
