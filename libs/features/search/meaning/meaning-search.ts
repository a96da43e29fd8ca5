import { Injectable } from '@nestjs/common';
import type { Filter } from '#assets';
import { ScopedIndexes, type ScopedIndex } from '../keyword-index/scoped-index.js';
import { havingAll } from '../keywords/operand-matches.js';
import { excluding } from '../keywords/query-matches.js';
import { byScores, everything, type Ranking, type Scored } from '../ranking.js';
import { narrowed, type Scope } from '../scope.js';
import type { Query } from '../text/query.js';
import { periodFilter, type DatedQuery } from './dated-query.js';
import { bestOf, relevant } from './fusion.js';
import { MeaningVectors } from './meaning-vectors.js';
import { QueryScorer } from './query-scorer.js';

/** A ranking, and the scope within which it holds. The query's operators and dates have narrowed that. */
export interface RankedScope {
  ranking: Ranking;
  scope: Scope;
}

/** Each takes a search of its own. Further exclusions count only as words. */
const maxExcludedByMeaning = 4;

/** A hit has every phrase, and no excluded word. */
async function operatorFilters({ reader, candidates }: ScopedIndex, { operands, excluded }: Query): Promise<Filter[]> {
  const phrases = operands.filter(({ isPhrase }) => isPhrase);
  if (phrases.length + excluded.length === 0) return [];
  const holders = await havingAll(reader, phrases, { among: candidates });
  const left = await excluding(reader, holders, excluded);
  if (phrases.length > 0) return [reader.filterFor(left)];
  const unwanted = candidates.new_difference(left);
  return unwanted.isEmpty() ? [] : [{ is: 'not', of: reader.filterFor(unwanted) }];
}

@Injectable()
export class MeaningSearch {
  constructor(
    private readonly indexes: ScopedIndexes,
    private readonly scorer: QueryScorer,
    private readonly vectors: MeaningVectors,
  ) {}

  async rank(query: Query, dated: DatedQuery | undefined, given: Scope, threshold: number): Promise<RankedScope> {
    const index = await this.indexes.open(given);
    const scope = narrowed(
      given,
      ...(await operatorFilters(index, query)),
      ...(dated ? [await periodFilter(index, dated)] : []),
    );
    const wanted = dated?.rest ?? query;
    if (!wanted.text) {
      const { scores, capped } = await this.excludedByMeaning(query, scope);
      return { ranking: { ...everything, capped }, scope: narrowed(scope, { is: 'except', ids: [...scores.keys()] }) };
    }

    const found = await this.scorer.score(index, wanted, scope, threshold);
    const unwanted = await this.excludedByMeaning(
      query,
      narrowed(given, { is: 'among', ids: [...found.scores.keys()] }),
    );
    for (const id of unwanted.scores.keys()) found.scores.delete(id);
    return { ranking: byScores(found), scope };
  }

  /** What an excluded word would find. A quoted one is meant only as it is written. */
  private async excludedByMeaning({ excluded }: Query, scope: Scope): Promise<Scored> {
    const words = excluded.filter(({ isPhrase }) => !isPhrase).slice(0, maxExcludedByMeaning);
    return bestOf(await Promise.all(words.map(({ text }) => this.vectors.near(text, scope, relevant))));
  }
}
