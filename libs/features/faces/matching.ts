import { cosineFor, dot } from '#inference/models';
import { spansOverlap, type Span } from './appearance.js';

/** The cosine from which SFace's publishers take two faces for one person's. */
export const likelySamePerson = 0.363;

/** For SFace. A score of 0.98 is a cosine of 0.46, well above that: a wrong name is worse than none. */
export const samePerson = cosineFor({ midpoint: likelySamePerson, steepness: 40 }, 0.98);

/**
 * The mean cosine between two groups' faces from which they are one person. Siblings reach 0.51, so only a user's name
 * lowers it to the contract's figure. Two faces in one picture are seldom one person.
 */
export const leastLinkage = { named: samePerson, unnamed: 0.52, inOnePicture: 0.6 };
/** Between two people with different names, a face goes to neither unless one is this much liker. */
const clearLead = 0.05;

/** Where a face is seen: in a picture, or in some spans of a video. */
export interface Sighting {
  assetId: string;
  spans?: Span[] | null;
}

/** The faces of one person so far, by a sample of them. */
export interface Group {
  id: string;
  name: string | null;
  vectors: Float32Array[];
  sightings: Sighting[];
}

/** Two faces of a video are in one picture only if they are on the screen together. */
const inOnePicture = (a: Sighting, b: Sighting): boolean =>
  a.assetId === b.assetId && (!a.spans || !b.spans || spansOverlap(a.spans, b.spans));

const sumOf = (vectors: Float32Array[]): Float32Array =>
  vectors.reduce((sum, vector) => sum.map((value, at) => value + (vector[at] ?? 0)));

/** Average linkage, so that one face which looks like two people cannot join them. */
export const linkageOf = (a: Group, b: Group): number =>
  dot(sumOf(a.vectors), sumOf(b.vectors)) / (a.vectors.length * b.vectors.length);

/** Which of the candidates are the same person as `own`. Each is judged against the group as it has grown by then. */
export function samePeople(own: Group, candidates: Group[]): Group[] {
  const ranked = candidates
    .map((group) => ({ group, linkage: linkageOf(own, group) }))
    .sort((a, b) => b.linkage - a.linkage);
  const first = ranked.find(({ group }) => group.name);
  const second = ranked.find(({ group }) => group.name && group.name !== first?.group.name);
  const isTorn = !own.name && first && second && first.linkage - second.linkage < clearLead;
  const joined: Group[] = [];
  let whole = own;
  for (const { group } of ranked) {
    // Two people may have one name, so only a user merges those who are named.
    if (group.name && (isTorn || whole.name)) continue;
    const shareAPicture = group.sightings.some((one) => whole.sightings.some((other) => inOnePicture(one, other)));
    const relation = shareAPicture ? 'inOnePicture' : (whole.name ?? group.name) ? 'named' : 'unnamed';
    if (linkageOf(whole, group) < leastLinkage[relation]) continue;
    joined.push(group);
    whole = {
      id: own.id,
      name: whole.name ?? group.name,
      vectors: [...whole.vectors, ...group.vectors],
      sightings: [...whole.sightings, ...group.sightings],
    };
  }
  return joined;
}
