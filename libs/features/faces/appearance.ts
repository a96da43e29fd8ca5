import type { Rectangle } from '#imaging';

/** In seconds. */
export interface Span {
  start: number;
  end: number;
}

/** When a video shows a face. The face of a picture has none. */
export interface Appearance {
  /** Of the frame with its best view, to which its box, pose and vector belong. */
  time: number;
  /** In order, and apart from each other. */
  spans: Span[];
  /** Where it is in the video's poster, if it is there. */
  posterBox?: Rectangle;
}

/** In order, with those that touch or overlap made one. */
export function joinSpans(spans: Span[]): Span[] {
  const joined: Span[] = [];
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    const last = joined.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else joined.push({ start, end });
  }
  return joined;
}

export const spansOverlap = (some: Span[], others: Span[]): boolean =>
  some.some((one) => others.some((other) => one.start < other.end && other.start < one.end));
