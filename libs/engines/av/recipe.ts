import type { Size } from '#platform';

/** What is done to each frame. Sizes are even. */
export interface Edits {
  /** In the upright video's pixels. */
  region?: Size & { left: number; top: number };
  /** 90, 180 or 270 degrees clockwise. */
  rotate?: number;
  flip?: true;
  flop?: true;
  scaled: Size;
  /** `scaled` is cropped or padded to this. */
  output: Size;
  /** Where the smaller of those two lies in the larger. */
  offset: { left: number; top: number };
  colour?: { brightness?: number; contrast?: number; saturation?: number; hue?: number };
  blur?: number;
  background?: string;
}

/** A grid of frames, one from each `seconds`. */
export interface Tiles {
  count: number;
  columns: number;
  seconds: number;
}

/** A transcode, as plain data. Two that give the same file are equal. */
export interface VideoRecipe {
  /** `sprite` is a JPEG of tiles. `original` is the stored streams in their own container, with no tags or data tracks. */
  format: 'mp4' | 'webm' | 'mp3' | 'm4a' | 'm3u8' | 'gif' | 'webp' | 'sprite' | 'original';
  /** In seconds. */
  clip?: { start: number; end: number };
  /** 1 to 100. */
  quality?: number;
  /** None where the frames stay as they are. */
  edits?: Edits;
  tiles?: Tiles;
  isMuted?: true;
  /** The most that the video track may take. */
  maxKbps?: number;
  /** An animation takes one frame from each `seconds`, and shows it for `delayMs`. Without this it keeps the video's pace. */
  sampling?: { seconds: number; delayMs: number };
}

/** How much of a recording a recipe takes. */
export const secondsOf = ({ clip }: VideoRecipe, media: { duration: number } | null): number =>
  clip ? clip.end - clip.start : (media?.duration ?? 0);

export const animationFramesPerSecond = 10;

const even = (length: number): number => Math.max(2, 2 * Math.floor((length + 0.001) / 2));

/** 4:2:0 needs even sides. */
export const evenSize = ({ width, height }: Size): Size => ({ width: even(width), height: even(height) });

export function unedited(size: Size): Edits {
  return { scaled: evenSize(size), output: evenSize(size), offset: { left: 0, top: 0 } };
}

/** Whether the frames of a 360° video still cover the whole sphere. */
export function keepsSphere(edits?: Edits): boolean {
  if (!edits) return true;
  const { region, rotate = 0, scaled, output } = edits;
  return !region && rotate % 180 === 0 && scaled.width === output.width && scaled.height === output.height;
}
