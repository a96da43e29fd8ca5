import { Injectable } from '@nestjs/common';
import { Assets, type ShownAsset } from '#assets';
import { join, type Sql, type TenantId } from '#platform';
import { EmbeddingSpaces, VectorRepository } from '#vectors';
import { fuse, relevant } from './fusion.js';
import { hasWord, isExactly, momentsWith, wordsOf } from './keywords.js';
import { having, KnownTerms } from './known-terms.js';
import { phraseWords, withoutTerms, type Term } from './phrase-terms.js';
import { QueryVectors } from './query-vectors.js';
import { byScores, type Moment, type Ranking, type Scored } from './ranking.js';
import type { Scope } from './scope.js';
import { VectorSearch } from './vector-search.js';

const maxMatches = 10_000;

/** Ranks by a phrase's meaning, by its words, and by the people, places, tags and identifiers in it. */
@Injectable()
export class MeaningSearch {
  constructor(
    private readonly assets: Assets,
    private readonly vectors: VectorRepository,
    private readonly spaces: EmbeddingSpaces,
    private readonly queries: QueryVectors,
    private readonly vectorSearch: VectorSearch,
    private readonly terms: KnownTerms,
  ) {}

  async rank(tenant: TenantId, query: string, scope: Scope, threshold: number): Promise<Ranking> {
    const words = wordsOf(query);
    const phrase = phraseWords(query);
    const hasWords = words.map((word) => hasWord(scope.library, word));
    const [whole, exact, keywords, terms] = await Promise.all([
      this.byVectors(tenant, query, scope, Math.min(threshold, relevant)),
      this.idsOf(tenant, scope, [isExactly(query)]),
      this.idsOf(tenant, scope, hasWords),
      this.terms.in(tenant, scope, phrase),
    ]);
    // Each alone too, as "beach" may be some photo's tag and still be meant as what the others show.
    const sets = [...terms.map((term) => [term]), ...(terms.length > 1 ? [terms] : [])];
    const withTerms = await Promise.all(
      sets.map(async (set) => ({ count: set.length, ...(await this.withTerms(tenant, phrase, set, scope)) })),
    );

    const scores = fuse({ meaning: whole.scores, keywords, exact, termCount: terms.length, withTerms });
    const searches = [...withTerms.toReversed(), whole];
    const worded = new Set(keywords);
    return byScores({
      scores: new Map([...scores].filter(([, score]) => score >= threshold)),
      capped: searches.some(({ capped }) => capped) || Math.max(exact.length, keywords.length) === maxMatches,
      moments: (assets) =>
        firstFound([
          ...searches.map(({ moments }) => moments(assets)),
          momentsWith(
            words,
            assets.filter(({ id }) => worded.has(id)),
          ),
        ]),
    });
  }

  /** Of the assets that have these terms, those that suit the rest of the phrase. An identifier is enough by itself. */
  private async withTerms(tenant: TenantId, phrase: string[], terms: Term[], scope: Scope): Promise<Scored> {
    const tests = terms.map((term) => having(scope.library, term));
    const rest = withoutTerms(phrase, terms);
    const identifiers = terms.flatMap(({ kind, names }) => (kind === 'identifier' ? names : []));
    if (rest && identifiers.length === 0) {
      const where = join([scope.where, ...tests], ' AND ');
      return this.byVectors(tenant, rest, { ...scope, where, narrowed: true }, relevant);
    }
    const ids = await this.idsOf(tenant, scope, tests);
    return {
      scores: new Map(ids.map((id) => [id, 1])),
      capped: ids.length === maxMatches,
      moments: (assets: ShownAsset[]) => momentsWith(identifiers, assets),
    };
  }

  private async byVectors(tenant: TenantId, text: string, scope: Scope, minScore: number): Promise<Scored> {
    const pictures = await this.spaces.pictures();
    const passages = await this.spaces.passages();
    const models = (await this.vectors.hasAny(tenant, passages.name)) ? [pictures, passages] : [pictures];
    const vectorQueries = await Promise.all(models.map((model) => this.queries.of(tenant, model, text)));
    return this.vectorSearch.all(tenant, vectorQueries, scope, minScore);
  }

  private idsOf(tenant: TenantId, scope: Scope, tests: Sql[]): Promise<string[]> {
    return this.assets.idsWhere(tenant, join([scope.where, ...tests], ' AND '), maxMatches);
  }
}

async function firstFound(sources: Promise<Map<string, Moment[]>>[]): Promise<Map<string, Moment[]>> {
  const entries = (await Promise.all(sources)).flatMap((moments) => [...moments]);
  return new Map(entries.filter(([, moments]) => moments.length > 0).reverse());
}
