/** In seconds. */
export interface Span {
  start: number;
  end: number;
}

/** Lower than Silero's own 0.5 and 0.35: speech that is overlooked is lost, and Whisper checks what is not. */
const levels = { begins: 0.35, goesOn: 0.2 };
const shortestPause = 0.3;
const shortestSpeech = 0.15;

/** The stretches of speech, from its probability in each frame. */
export function spansOf(probabilities: Float32Array, frameSeconds: number): Span[] {
  const spans: Span[] = [];
  for (const [frame, probability] of probabilities.entries()) {
    const start = frame * frameSeconds;
    const last = spans.at(-1);
    const continues = last && start - last.end < shortestPause && probability >= levels.goesOn;
    if (continues) last.end = start + frameSeconds;
    else if (probability >= levels.begins) spans.push({ start, end: start + frameSeconds });
  }
  return spans.filter(({ start, end }) => end - start >= shortestSpeech);
}

/** Whisper's times may be this far off. */
const slack = 0.5;

export const overlapOf = (a: Span, b: Span): number => Math.min(a.end, b.end) - Math.max(a.start, b.start);

/** The spans that a segment speaks of: those of which it covers more than Whisper's error could. */
export const spokenIn = (segment: Span, spans: Span[]): Span[] =>
  spans.filter(
    (span) =>
      overlapOf(segment, span) > Math.min(slack, (span.end - span.start) / 2, (segment.end - segment.start) / 2),
  );

/** Whisper counts a pause to the words before or after it. This takes it off again. */
export function fittedTo<Segment extends Span>(segment: Segment, spans: Span[]): Segment {
  const own = spokenIn(segment, spans);
  const { start: first = segment.start } = own[0] ?? {};
  const { end: last = segment.end } = own.at(-1) ?? {};
  return { ...segment, start: Math.max(segment.start, first - 0.1), end: Math.min(segment.end, last + 0.3) };
}
