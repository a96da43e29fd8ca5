import { fittedTo, overlapOf, spokenIn, type Span } from './spans.js';
import { sampleRate, windowSeconds } from './spectrogram.js';

export interface Segment extends Span {
  text: string;
}

export interface WindowTranscript {
  segments: Segment[];
  language?: string;
  /** How much of the window is dealt with. A sentence that its end cuts off is heard again with the next. */
  seconds: number;
  /** The decoder has looped or lost its way, and what it wrote is not to be trusted. */
  hasFailed?: boolean;
}

interface Model<Output> {
  run(samples: Float32Array): Promise<Output>;
}

export interface SpeechModels {
  speechDetection: Model<Span[]>;
  speech: Model<WindowTranscript>;
}

const windowBytes = windowSeconds * sampleRate * 4;
/** Of sound that is kept before and after speech. */
const margin = 0.3;
/** Across a longer pause Whisper's times drift, and it invents words. */
const longPause = 3;

/** How many of the spans come before the first long pause. */
function beforeLongPause(spans: Span[]): number {
  const next = spans.findIndex(({ start }, index) => start - (spans[index - 1]?.end ?? start) > longPause);
  return next < 0 ? spans.length : next;
}

/** Letters a second. Speech has half as many again. A character of Chinese, Japanese or Korean counts as three. */
const slowestSpeech = 10;

/** Whisper writes a sentence that is said twice only once, in a segment that covers both. */
function isTooShort(segment: Segment, spans: Span[]): boolean {
  const own = spokenIn(segment, spans);
  const seconds = own.reduce((sum, span) => sum + overlapOf(segment, span), 0);
  const letters = segment.text.replace(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/gu, 'xxx').length;
  return own.length > 1 && letters < slowestSpeech * seconds;
}

/** Or it passes over the second. */
const isSkipped = (span: Span, segments: Segment[]): boolean =>
  span.end - span.start > 0.6 && !segments.some((segment) => spokenIn(segment, [span]).length > 0);

/**
 * Transcribes the first `count` spans of a window, as far as the result can be trusted. Where the reference tries again
 * with chance in its choices, this tries again with less sound.
 */
async function hear(
  samples: Float32Array,
  spans: Span[],
  count: number,
  speech: SpeechModels['speech'],
): Promise<WindowTranscript> {
  const own = spans.slice(0, count);
  const end = Math.min((own.at(-1)?.end ?? 0) + margin, spans[count]?.start ?? Infinity, samples.length / sampleRate);
  const heard = await speech.run(samples.slice(0, Math.round(end * sampleRate)));
  const short = heard.segments.find((segment) => isTooShort(segment, own));
  if (count > 1 && heard.hasFailed) return hear(samples, spans, Math.floor(count / 2), speech);
  if (short && short === heard.segments[0]) {
    const lastOfIt = own.findLastIndex((span) => spokenIn(short, [span]).length > 0);
    return hear(samples, spans, Math.ceil(lastOfIt / 2), speech);
  }

  const skipped = own.find((span, index) => index > 0 && heard.segments.length > 0 && isSkipped(span, heard.segments));
  const seconds = Math.min(end, heard.seconds, short?.start ?? end, skipped ? skipped.start - margin / 2 : end);
  const trusted = heard.segments.filter(({ start }) => start < seconds);
  const segments = trusted.map((segment) => fittedTo({ ...segment, end: Math.min(segment.end, seconds) }, own));
  return { ...heard, segments, seconds };
}

/** Deals with the start of a window: passes over what has no speech, or transcribes up to a long pause. */
async function step(samples: Float32Array, { speechDetection, speech }: SpeechModels): Promise<WindowTranscript> {
  const spans = await speechDetection.run(samples);
  const length = samples.length / sampleRate;
  // A word may be beginning at the end of a whole window.
  const { start = length < windowSeconds ? length + margin : length - 1 } = spans[0] ?? {};
  if (start > 2 * margin || spans.length === 0) return { segments: [], seconds: start - margin };
  return hear(samples, spans, beforeLongPause(spans), speech);
}

/** The transcript of a stream of 32-bit samples at 16 kHz. It holds one window of them at a time. */
export async function transcribe(
  stream: AsyncIterable<Buffer>,
  models: SpeechModels,
): Promise<{ segments: Segment[]; language?: string }> {
  const segments: Segment[] = [];
  const spoken = new Map<string, number>();
  let held = Buffer.alloc(0);
  let offset = 0;

  async function advance(): Promise<void> {
    const samples = new Float32Array(Uint8Array.from(held.subarray(0, Math.min(windowBytes, held.length & ~3))).buffer);
    const heard = await step(samples, models);
    const time = (seconds: number): number => Math.round((offset + seconds) * 100) / 100;
    segments.push(...heard.segments.map(({ start, end, text }) => ({ start: time(start), end: time(end), text })));
    if (heard.language) spoken.set(heard.language, (spoken.get(heard.language) ?? 0) + heard.segments.length);
    const used = Math.round(Math.max(margin, heard.seconds) * sampleRate);
    held = held.subarray(4 * used);
    offset = offset + used / sampleRate;
  }

  for await (const chunk of stream) {
    held = Buffer.concat([held, chunk]);
    while (held.length >= windowBytes) await advance();
  }
  while (held.length >= margin * sampleRate * 4) await advance();
  return { segments, language: [...spoken].filter(([, count]) => count > 0).sort(([, a], [, b]) => b - a)[0]?.[0] };
}
