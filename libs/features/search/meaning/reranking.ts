import type { VectorHit } from '#platform';

/** A passage that the reranking model has read, with the logit that it gave. */
export interface Verdict {
  hit: VectorHit;
  relevance: number;
}

/** The relevance that changes no score. The model gives less to a few words than to a whole question, for right and wrong passages alike. */
const neutral = { short: -2.1, long: -0.7 };
const words = { topic: 2, short: 5, long: 8 };
const weight = 2;
/** In logits of the score. A sure verdict does not put a passage above every picture. */
export const maxGain = 5;

const segmenter = new Intl.Segmenter('en', { granularity: 'word' });

/** What a verdict adds to the logit of a passage's score. */
function shiftFor(wordCount: number, relevance: number): number {
  const length = Math.min(1, Math.max(0, (wordCount - words.short) / (words.long - words.short)));
  const shift = weight * (relevance - neutral.short - length * (neutral.long - neutral.short));
  if (shift > 0) return maxGain * Math.tanh(shift / maxGain);
  // The model asks whether a passage answers a question, and an invoice does not answer "invoice".
  return wordCount <= words.topic ? 0 : shift;
}

/**
 * The hits with their cosines shifted by the verdicts. Those that were not read are further from the query than those that
 * were, so they lose what most of those lost, and gain nothing. Hundreds of right passages then all stay.
 */
export function reranked(query: string, hits: VectorHit[], verdicts: Verdict[], steepness: number): VectorHit[] {
  const wordCount = [...segmenter.segment(query)].filter(({ isWordLike }) => isWordLike).length;
  const shifts = new Map(verdicts.map(({ hit, relevance }) => [hit, shiftFor(wordCount, relevance)]));
  const median = [...shifts.values()].sort((a, b) => a - b)[(shifts.size - 1) >> 1] ?? 0;
  const bestOfAsset = new Map<string, number>();
  for (const [{ assetId }, shift] of shifts)
    bestOfAsset.set(assetId, Math.max(shift, bestOfAsset.get(assetId) ?? shift));
  return hits.map((hit) => {
    const shift = shifts.get(hit) ?? Math.min(0, median, bestOfAsset.get(hit.assetId) ?? 0);
    return { ...hit, cosine: hit.cosine + shift / steepness };
  });
}
