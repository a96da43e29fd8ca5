/** Maps a model's cosines onto the common 0 to 1 scale, on which 0.6 separates relevant from irrelevant. */
export interface Calibration {
  /** The cosine that scores 0.5. */
  midpoint: number;
  steepness: number;
  /** The query's mean cosine with unrelated passages. Only a query for passages has it, and `liftBest` needs it. */
  unrelated?: number;
}

export function scoreOf({ midpoint, steepness }: Calibration, cosine: number): number {
  return 1 / (1 + Math.exp(-steepness * (cosine - midpoint)));
}

/** The least cosine that reaches a score. */
export function cosineFor({ midpoint, steepness }: Calibration, score: number): number {
  return midpoint + Math.log(score / (1 - score)) / steepness;
}

/** In logits, which mean the same for every model. A smaller lead is chance. */
const chanceLead = 0.6;
const maxLift = 2.4;

/**
 * Adds the best asset's lead over the next asset to its cosines, as a text that stands clear of all the others is
 * likelier to be the answer. No cosine falls, so hundreds of right assets lose nothing by being alike.
 *
 * `hits` are in order, the nearest first, and must all be of assets that the caller may see.
 */
export function liftBest<Hit extends { assetId: string; cosine: number }>(
  { steepness, unrelated }: Calibration,
  hits: Hit[],
): Hit[] {
  const [best] = hits;
  if (!best || unrelated === undefined) return hits;
  const next = hits.find(({ assetId }) => assetId !== best.assetId)?.cosine ?? unrelated;
  const lift = Math.min(steepness * (best.cosine - next) - chanceLead, maxLift) / steepness;
  if (lift <= 0) return hits;
  return hits.map((hit) => (hit.assetId === best.assetId ? { ...hit, cosine: hit.cosine + lift } : hit));
}
