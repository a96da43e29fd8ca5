/** Maps a model's cosines onto the common 0 to 1 scale, on which 0.6 separates relevant from irrelevant. */
export interface Calibration {
  /** The cosine that scores 0.5. */
  midpoint: number;
  steepness: number;
}

export function scoreOf({ midpoint, steepness }: Calibration, cosine: number): number {
  return 1 / (1 + Math.exp(-steepness * (cosine - midpoint)));
}

/** The least cosine that reaches a score. */
export function cosineFor({ midpoint, steepness }: Calibration, score: number): number {
  return midpoint + Math.log(score / (1 - score)) / steepness;
}
