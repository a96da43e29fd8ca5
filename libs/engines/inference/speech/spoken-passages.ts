import { sizeOf } from '../passages.js';
import type { Segment } from './transcribe.js';

const sentences = new Intl.Segmenter('en', { granularity: 'sentence' });

/** Fewer characters say too little to be found by. The most take about a quarter of a minute to speak. */
const passageSize = { least: 30, most: 200 };
/** In seconds between lines, whose times reach a little into the silence. */
const pauses = { short: 0.6, long: 2 };
/** So many passages together still fit into a model. */
const maxJoined = 6;

/** Whisper's lines often run from one sentence into the next. The time of the change is estimated from the letters. */
function sentencesIn({ start, end, text }: Segment): Segment[] {
  const timeAt = (index: number): number => Math.round(100 * (start + ((end - start) * index) / text.length)) / 100;
  return Array.from(sentences.segment(text), ({ segment, index }) => ({
    start: timeAt(index),
    end: timeAt(index + segment.length),
    text: segment.trim(),
  }));
}

const joined = (first: Segment, second: Segment): Segment => ({
  start: first.start,
  end: second.end,
  text: `${first.text} ${second.text}`,
});

/** Any two signs end a passage, so that speech with no punctuation, or with no pauses, is cut too. */
function endsBefore(passage: Segment, next: Segment): boolean {
  const pause = next.start - passage.end;
  const size = sizeOf(passage.text);
  if (pause >= pauses.long || size + sizeOf(next.text) > passageSize.most) return true;
  const endsSentence = /\p{Sentence_Terminal}["'”’»«)」]?$/u.test(passage.text);
  return [endsSentence, pause >= pauses.short, size >= passageSize.least].filter(Boolean).length >= 2;
}

/** Such as "Yes" or "Hello everybody", which the model finds near to queries of every kind. */
const isRemark = ({ text }: Segment): boolean => sizeOf(text) < 20;

/** A few words before a pause, such as "Talks resume on Friday", mean something only with what came before them. */
function isAfterthought(passage: Segment, next: Segment): boolean {
  const longestPause = isRemark(next) ? pauses.long : pauses.short;
  const fits = sizeOf(passage.text + next.text) <= passageSize.most;
  return fits && sizeOf(next.text) < passageSize.least && next.start - passage.end < longestPause;
}

function joinWhere(pieces: Segment[], belongs: (passage: Segment, next: Segment, at: number) => boolean): Segment[] {
  const passages: Segment[] = [];
  for (const [at, piece] of pieces.entries()) {
    const last = passages.at(-1);
    if (last && belongs(last, piece, at)) passages[passages.length - 1] = joined(last, piece);
    else passages.push(piece);
  }
  return passages;
}

/**
 * A transcript in passages of about a sentence, so that each begins where its matter is spoken. Where that would be more
 * than `most`, they are longer. A remark that stands alone is left to the search by keyword, unless nothing else is said.
 */
export function spokenPassagesOf(transcript: Segment[], most: number): Segment[] {
  const pieces = transcript.flatMap(sentencesIn);
  const cut = joinWhere(pieces, (passage, next) => !endsBefore(passage, next));
  const all = joinWhere(cut, isAfterthought);
  const passages = all.every(isRemark) ? all : all.filter((passage) => !isRemark(passage));
  const together = Math.min(maxJoined, Math.ceil(passages.length / most));
  return joinWhere(passages, (_passage, _next, at) => at % together > 0);
}
