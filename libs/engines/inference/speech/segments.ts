import { deflateSync } from 'node:zlib';
import { preambleLength, type WhisperTokens } from '../networks/whisper-rules.js';
import { windowSeconds } from './spectrogram.js';
import type { Segment, WindowTranscript } from './transcribe.js';

/** What Whisper gave for one window. */
export interface Decoded {
  tokens: number[];
  logProbabilities: number[];
  noSpeech: number;
  seconds: number;
}

const tickSeconds = 0.02;

/** Whisper is left free to write "[Music]" where there is music, which keeps it from inventing words. Such notes then go. */
const withoutNotes = (text: string): string =>
  text
    .replace(/\[[^\]]*\]?|\([^()]*\)|\*[^*]*\*|[♪♫🎵🎶]/gu, '')
    .replace(/\s+/g, ' ')
    .trim();

/** The text of a decoder that is stuck in a loop compresses too well. */
const isLoop = (text: string): boolean => Buffer.byteLength(text) > 2.4 * deflateSync(text).length;

export function transcriptOf(
  { tokens, logProbabilities, noSpeech, seconds }: Decoded,
  { end, firstTime }: WhisperTokens,
  decode: (ids: number[]) => string,
): WindowTranscript {
  const written = tokens.slice(preambleLength, tokens.includes(end) ? tokens.indexOf(end) + 1 : undefined);
  const segments: Segment[] = [];
  let opened = 0;
  let words = [] as number[];
  for (const token of written) {
    const time = token === end ? seconds : (token - firstTime) * tickSeconds;
    if (token < end) words.push(token);
    else if (words.length === 0) opened = time;
    else if (token !== end || seconds < windowSeconds || segments.length === 0) {
      const text = withoutNotes(decode(words));
      segments.push({ start: opened, end: time, text });
      opened = 0;
      words = [];
    }
  }

  const cutOff = words.length > 0 || ((written.at(-2) ?? 0) >= firstTime && (written.at(-3) ?? 0) >= firstTime);
  // The reference judges a window as a whole, and by these limits.
  const likelihood =
    logProbabilities.slice(preambleLength, preambleLength + written.length).reduce((a, b) => a + b, 0) / written.length;
  const isSilent = noSpeech > 0.6 && likelihood < -1;
  const hasFailed =
    !isSilent && (likelihood < -1 || isLoop(segments.map(({ text }) => text).join(' ')) || !tokens.includes(end));
  const spoken = segments.filter(({ text }) => !isSilent && /[\p{L}\p{N}]/u.test(text) && !isLoop(text));
  return {
    segments: spoken,
    hasFailed,
    language: decode(tokens.slice(0, 1)).slice(2, -2),
    seconds: (cutOff ? segments.at(-1)?.end : undefined) ?? windowSeconds,
  };
}
