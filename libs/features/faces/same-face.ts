import type { Rectangle } from '#imaging';
import { dot, overlapOf } from '#inference/models';
import type { Appearance } from './appearance.js';
import { samePerson } from './matching.js';

/** A face as it was found in a file, or in a copy of that file. */
export interface Finding {
  box: Rectangle;
  appearance?: Appearance | null;
  vector?: Float32Array;
}

/** Above 0 if the two are in one place. Boxes of different frames say nothing of each other. */
export const likenessByPlace = (one: Finding, other: Finding): number =>
  one.appearance?.time === other.appearance?.time ? overlapOf(one.box, other.box) - 0.5 : -1;

/** Above 0 if the two look like one person. Nothing if their vectors cannot be compared. */
export const likenessByLooks = (one: Finding, other: Finding): number | undefined =>
  one.vector && one.vector.length === other.vector?.length ? dot(one.vector, other.vector) - samePerson : undefined;

/** The candidate with the highest likeness above 0. */
export const likest = <Candidate>(
  candidates: Candidate[],
  likenessOf: (one: Candidate) => number,
): Candidate | undefined =>
  candidates.filter((one) => likenessOf(one) > 0).sort((a, b) => likenessOf(b) - likenessOf(a))[0];
