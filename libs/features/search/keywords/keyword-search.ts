import { Injectable } from '@nestjs/common';
import type { SortName } from '#assets';
import { sql } from '#platform';
import { bitmapOf, type Bitmap } from '../keyword-index/bitmap.js';
import { FacetCounter } from '../keyword-index/facet-counter.js';
import { firstDocuments } from '../keyword-index/first-documents.js';
import type { IndexReader } from '../keyword-index/index-reader.js';
import { ScopedIndexes } from '../keyword-index/scoped-index.js';
import type { Ranking } from '../ranking.js';
import type { Scope } from '../scope.js';
import type { Query } from '../text/query.js';
import { matchQuery } from './query-matches.js';
import { momentsWith } from './snippets.js';
import { tiersOf, type Weighted } from './tiers.js';

/** Up to this many more than a page needs are left for its own statement to sort, which spares one. */
const spare = 200;

/** Ranks by words, from the keyword index. It reads the rows of only the assets that the page may show. */
@Injectable()
export class KeywordSearch {
  constructor(
    private readonly indexes: ScopedIndexes,
    private readonly facets: FacetCounter,
  ) {}

  async rank(query: Query, scope: Scope, maxMatches = Infinity): Promise<Ranking> {
    const index = await this.indexes.open(scope);
    const { reader } = index;
    const matches = await matchQuery(index, query);
    const documents = await firstDocuments(reader, matches.documents, 'added-desc', maxMatches);
    const tiers = within(matches.tiers, documents);
    const total = documents.size();
    return {
      join: reader.joinOf(documents),
      capped: total < matches.documents.size(),
      moments: momentsWith(matches.clauses),
      total,
      countBy: (facet) => this.facets.count(reader, facet, documents),
      first: async (sort, count) => {
        const first =
          sort === 'relevance' ? await best(reader, tiers, count) : await atLeast(reader, documents, sort, count);
        const scored = within(tiers, first).flatMap(({ weight, documents: ofTier }) =>
          ofTier.array().map((number) => ({ number, weight })),
        );
        const scores = sql`unnest(${scored.map(({ number }) => number)}::int[], ${scored.map(({ weight }) => weight)}::float8[]) AS tier (number, score)`;
        return { join: sql`${reader.joinOf(first)} JOIN ${scores} USING (number)`, score: sql`tier.score` };
      },
    };
  }
}

const within = (tiers: Weighted[], wanted: Bitmap): Weighted[] =>
  tiersOf(tiers.map(({ weight, documents }) => ({ weight, documents: documents.new_intersection(wanted) })));

const atLeast = async (index: IndexReader, documents: Bitmap, sort: SortName, count: number): Promise<Bitmap> =>
  documents.size() <= count + spare ? documents : firstDocuments(index, documents, sort, count);

/** Whole tiers, and the newest of the tier in which the count is reached. */
async function best(index: IndexReader, tiers: Weighted[], count: number): Promise<Bitmap> {
  const first = bitmapOf();
  for (const { documents } of tiers) {
    const left = count - first.size();
    if (left > 0) first.union(await atLeast(index, documents, 'added-desc', left));
  }
  return first;
}
