import type { VideoRecipe } from '#av';
import type { Pass, Rectangle } from '#imaging';
import type { Size } from '#platform';

/** What is known of a picture once it has been trimmed, and before it is decoded. */
export interface Outline extends Size {
  alpha: boolean;
  /** In pixels. It is missing where nothing has looked for faces. */
  faces?: Rectangle[];
}

/** Edits that the parameters of a URL cannot state, since they come in an order of their own and depend on the picture's size. */
export interface Tailoring {
  /** The same for two that give the same passes of every picture. */
  key: string;
  /** The ids of the assets that its layers use. */
  images: string[];
  trim?: Pass['trim'];
  /** Of an animation, only the first frame is wanted. */
  isStill?: boolean;
  /** Whether a crop is steered by faces. Where they are needed, a render waits for ingest to find them. */
  faces?: 'needed' | 'wanted';
  video?: Pick<VideoRecipe, 'isMuted' | 'maxKbps' | 'sampling'>;
  /** A pure function. It gives no pass if it would change nothing, and throws `BadInput` for edits that miss the picture. */
  passesFor(outline: Outline): Pass[];
}
