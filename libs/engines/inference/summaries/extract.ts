import { isWhole, oneLine, sentencesOf } from './sentences.js';

/** Splitting into sentences is slow, so only this much of a text's most telling paragraphs is split. */
const maxSplit = 24_000;

/** The starts of long words, so that inflections agree and most function words drop out; or pairs of Han characters. */
const termsOf = (text: string): string[] =>
  Array.from(
    text.toLowerCase().matchAll(/\p{sc=Han}{2}|([\p{L}\p{M}]{5,6})[\p{L}\p{M}]*/gu),
    ([all, stem]) => stem ?? all,
  );

/** Each term's TF-IDF weight in the text as a whole. */
function weightsOf(paragraphs: string[]): Map<string, number> {
  const counts = new Map<string, { uses: number; paragraphs: number }>();
  for (const paragraph of paragraphs) {
    for (const [term, { length }] of Map.groupBy(termsOf(paragraph), (found) => found)) {
      const known = counts.get(term) ?? { uses: 0, paragraphs: 0 };
      counts.set(term, { uses: known.uses + length, paragraphs: known.paragraphs + 1 });
    }
  }
  return new Map(
    Array.from(counts, ([term, count]) => [
      term,
      Math.log(count.uses + 0.2) * Math.log(1 + paragraphs.length / count.paragraphs),
    ]),
  );
}

function worthOf(text: string, weights: Map<string, number>): number {
  const terms = termsOf(text);
  return [...new Set(terms)].reduce((sum, term) => sum + (weights.get(term) ?? 0), 0) / (terms.length + 8);
}

export interface RankedSentence {
  text: string;
  /** Its place among the others in the text. */
  order: number;
}

/** A text's own sentences, from all of it: the most telling first, and each adding something to those before it. */
export function rankSentences(whole: string, language: string, count: number): RankedSentence[] {
  const paragraphs = whole.split(/\n[^\S\n]*\n/).flatMap((text) => oneLine(text).match(/.{1,2000}/gsu) ?? []);
  const weights = weightsOf(paragraphs);
  let room = maxSplit;
  const rated = paragraphs.map((text, at) => ({ text, at, worth: at < 3 ? Number.MAX_VALUE : worthOf(text, weights) }));
  const chosen = rated
    .sort((a, b) => b.worth - a.worth)
    .filter(({ text }) => {
      room -= text.length;
      return room >= 0;
    });
  const candidates = chosen.sort((a, b) => a.at - b.at).flatMap(({ text }) => sentencesOf(text, language));

  // A text usually opens by saying what it is about. A heading, a scrap or a run of table cells reads badly.
  const reads = (text: string): boolean =>
    isWhole(text) && !/^\p{Ll}/u.test(text) && text.length >= 20 && text.length <= 400;
  const opening = candidates.findIndex(reads);
  let left = candidates.map((text, order) => ({ text, order, fit: order === opening ? 1.5 : reads(text) ? 1 : 0.05 }));
  const ranked: RankedSentence[] = [];
  while (ranked.length < count && left.length > 0) {
    const { text, order } = left
      .map((sentence) => ({ ...sentence, worth: sentence.fit * (0.01 + worthOf(sentence.text, weights)) }))
      .reduce((best, next) => (next.worth > best.worth ? next : best));
    ranked.push({ text, order });
    left = left.filter((other) => other.text !== text);
    for (const term of new Set(termsOf(text))) weights.set(term, (weights.get(term) ?? 0) / 2);
  }
  return ranked;
}

/** The first of them that fit in `length`, as they come in the text. */
export function inTextOrder(ranked: RankedSentence[], length: number): string[] {
  let room = length;
  const fitting = ranked.filter(({ text }, at) => {
    room -= text.length + 1;
    return room >= 0 || at === 0;
  });
  return fitting.sort((a, b) => a.order - b.order).map(({ text }) => text);
}
