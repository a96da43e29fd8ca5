import { bitmapOf, unionOf, type Bitmap } from '../keyword-index/bitmap.js';

export interface Weighted {
  weight: number;
  documents: Bitmap;
}

export const documentsOf = (matches: Weighted[]): Bitmap => unionOf(matches.map(({ documents }) => documents));

/** Each document once, with its greatest weight. The heaviest tier is first, and none is empty. */
export function tiersOf(matches: Weighted[]): Weighted[] {
  const seen = bitmapOf();
  const tiers: Weighted[] = [];
  for (const { weight, documents } of matches.toSorted((a, b) => b.weight - a.weight)) {
    const fresh = documents.new_difference(seen);
    if (fresh.isEmpty()) continue;
    seen.union(fresh);
    const last = tiers.at(-1);
    if (last?.weight === weight) last.documents.union(fresh);
    else tiers.push({ weight, documents: fresh });
  }
  return tiers;
}

/** The documents that are in both, with the sum of their weights. */
export function sumOf(some: Weighted[], others: Weighted[]): Weighted[] {
  const sums = new Map<number, Bitmap>();
  for (const one of some) {
    for (const other of others.filter(({ documents }) => documents.intersects(one.documents))) {
      const both = one.documents.new_intersection(other.documents);
      const weight = one.weight + other.weight;
      sums.set(weight, sums.get(weight)?.union(both) ?? both);
    }
  }
  return tiersOf(Array.from(sums, ([weight, documents]) => ({ weight, documents })));
}
