import { inTurn, type Scored } from '../ranking.js';

/** On the common scale, the least score of something relevant. */
export const relevant = 0.6;
/** Where a phrase has known terms, assets that have some score above this, and the others below. */
const divide = 0.8;
const keywordScore = 0.62;

export interface Evidence {
  /** By meaning, for the whole phrase. */
  meaning: Map<string, number>;
  /** They hold every word of it. */
  keywords: string[];
  /** It is their name, title, tag or person. */
  exact: string[];
  termCount: number;
  /** Of those that have this many of the terms, how well each suits the rest of the phrase. */
  withTerms: { count: number; scores: Map<string, number> }[];
}

/** One score for each asset. Keywords and meaning add up as independent chances do, and each term lifts an asset a band. */
export function fuse({ meaning, keywords, exact, termCount, withTerms }: Evidence): Map<string, number> {
  const scores = new Map(meaning);
  for (const id of keywords) scores.set(id, 1 - (1 - keywordScore) * (1 - (scores.get(id) ?? 0)));
  const share = (score: number): number => (score - relevant) / (1 - relevant);
  if (termCount > 0)
    for (const [id, score] of scores)
      if (score > relevant) scores.set(id, relevant + (divide - relevant) * share(score));
  for (const { count, scores: suited } of withTerms) {
    for (const [id, score] of suited) {
      const lifted = Math.min(1, divide + ((1 - divide) * (count - 1 + score)) / termCount);
      scores.set(id, Math.max(scores.get(id) ?? 0, lifted));
    }
  }
  for (const id of exact) scores.set(id, 1);
  return scores;
}

/** Each asset with the best of its scores in several searches. */
export function bestOf(searches: Scored[]): Scored {
  const scores = new Map<string, number>();
  for (const search of searches)
    for (const [id, score] of search.scores) scores.set(id, Math.max(score, scores.get(id) ?? 0));
  return {
    scores,
    capped: searches.some(({ capped }) => capped),
    moments: inTurn(...searches.map(({ moments }) => moments)),
  };
}
