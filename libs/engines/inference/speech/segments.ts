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
  const segments: (Segment & { likelihood: number })[] = [];
  let opened = 0;
  let words = [] as number[];
  let likelihood = 0;
  for (const [index, token] of written.entries()) {
    const time = token === end ? seconds : (token - firstTime) * tickSeconds;
    if (token < end) {
      words.push(token);
      likelihood += logProbabilities[preambleLength + index] ?? 0;
    } else if (words.length === 0) opened = time;
    else if (token !== end || seconds < windowSeconds || segments.length === 0) {
      const text = withoutNotes(decode(words));
      segments.push({ start: opened, end: time, text, likelihood: likelihood / words.length });
      opened = 0;
      words = [];
      likelihood = 0;
    }
  }

  const cutOff = words.length > 0 || ((written.at(-2) ?? 0) >= firstTime && (written.at(-3) ?? 0) >= firstTime);
  const leastLikelihood = noSpeech > 0.6 ? -0.4 : -1.2;
  const spoken = segments.filter(
    ({ text, likelihood }, index) =>
      /[\p{L}\p{N}]/u.test(text) && likelihood > leastLikelihood && !isLoop(text) && text !== segments[index - 1]?.text,
  );
  return {
    segments: spoken.map(({ likelihood, ...segment }) => segment),
    language: decode(tokens.slice(0, 1)).slice(2, -2),
    seconds: (cutOff ? segments.at(-1)?.end : undefined) ?? windowSeconds,
  };
}
