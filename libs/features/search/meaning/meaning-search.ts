import { Injectable } from '@nestjs/common';
import { Assets, type Filter } from '#assets';
import { sql } from '#platform';
import { unionOf, type Bitmap } from '../keyword-index/bitmap.js';
import { ScopedIndexes, type ScopedIndex } from '../keyword-index/scoped-index.js';
import { having, statedFields } from '../keywords/operand-matches.js';
import { excluding, matchingAll } from '../keywords/query-matches.js';
import { momentsWith } from '../keywords/snippets.js';
import { byScores, everything, inTurn, type Ranking, type Scored } from '../ranking.js';
import { narrowed, type Scope } from '../scope.js';
import type { Query } from '../text/query.js';
import { bestOf, fuse, relevant } from './fusion.js';
import { knownTermsIn, type KnownTerm } from './known-terms.js';
import { MeaningVectors } from './meaning-vectors.js';
import { phraseWords, withoutTerms } from './phrase-terms.js';
import { mentioning, speaksOfDates, type DatedQuery } from './readings.js';

const maxMatches = 10_000;
/** Each takes a search of its own. Further exclusions count only as words. */
const maxExcludedByMeaning = 4;

const among = ({ reader }: ScopedIndex, documents: Bitmap): Filter => ({
  is: 'selected',
  by: () => reader.assetIdsOf(documents),
});

/** Ranks by a query's meaning, by its words, and by the people, places, tags and identifiers in it. */
@Injectable()
export class MeaningSearch {
  constructor(
    private readonly assets: Assets,
    private readonly indexes: ScopedIndexes,
    private readonly vectors: MeaningVectors,
  ) {}

  /** The ranking holds within the scope that comes with it, which the query's operators and dates have narrowed. */
  async rank(
    query: Query,
    dated: DatedQuery | undefined,
    given: Scope,
    threshold: number,
  ): Promise<{ ranking: Ranking; scope: Scope }> {
    const index = await this.indexes.open(given);
    const scope = narrowed(given, ...(await this.filtersOf(index, query)));
    const mentions = dated && (await mentioning(index, query, dated));
    if (!(dated?.rest ?? query).text) {
      const period =
        dated && mentions
          ? narrowed(scope, {
              is: 'any',
              of: [dated.captured, ...(mentions.isEmpty() ? [] : [among(index, mentions)])],
            })
          : scope;
      const unwanted = await this.excludedByMeaning(query, period);
      return {
        ranking: { ...everything, capped: unwanted.capped },
        scope: narrowed(period, { is: 'except', ids: [...unwanted.scores.keys()] }),
      };
    }

    const readings = [dated ? { query: dated.rest, scope: narrowed(scope, dated.captured) } : { query, scope }];
    if (mentions?.isEmpty() === false)
      readings.push({ query, scope: narrowed(scope, among(index, mentions), speaksOfDates) });
    const found = bestOf(
      await Promise.all(readings.map((reading) => this.score(index, reading.query, reading.scope, threshold))),
    );
    const ids = [...found.scores.keys()];
    const unwanted = await this.excludedByMeaning(query, narrowed(given, { is: 'among', ids }));
    for (const id of unwanted.scores.keys()) found.scores.delete(id);
    // Hits of either reading have passed their own scope only if the vector search was handed its ids.
    const either: Filter = { is: 'any', of: readings.map((reading) => reading.scope.filter) };
    return { ranking: byScores(found), scope: dated ? narrowed(given, either) : scope };
  }

  /** A hit has every phrase, and no excluded word. */
  private async filtersOf(index: ScopedIndex, { operands, excluded }: Query): Promise<Filter[]> {
    const { reader, candidates } = index;
    const phrases = operands.filter(({ isPhrase }) => isPhrase);
    let holders = candidates;
    for (const phrase of phrases) holders = await having(reader, phrase, { among: holders });
    const left = await excluding(reader, holders, excluded);
    if (phrases.length > 0) return [among(index, left)];
    const unwanted = candidates.new_difference(left);
    return unwanted.isEmpty() ? [] : [{ is: 'not', of: among(index, unwanted) }];
  }

  /** What an excluded word would find. A quoted one is meant only as it is written. */
  private async excludedByMeaning({ excluded }: Query, scope: Scope): Promise<Scored> {
    const words = excluded.filter(({ isPhrase }) => !isPhrase).slice(0, maxExcludedByMeaning);
    return bestOf(await Promise.all(words.map(({ text }) => this.vectors.near(text, scope, relevant))));
  }

  private async score(index: ScopedIndex, query: Query, scope: Scope, threshold: number): Promise<Scored> {
    const phrase = phraseWords(query.text);
    const [whole, { keywords, exact }, terms] = await Promise.all([
      this.vectors.near(query.text, scope, Math.min(threshold, relevant)),
      this.byKeywords(index, query, scope),
      this.termsIn(index, phrase, scope),
    ]);
    // Each alone too, as "beach" may be some photo's tag and still be meant as what the others show.
    const sets = [...terms.map((term) => [term]), ...(terms.length > 1 ? [terms] : [])];
    const withTerms = await Promise.all(
      sets.map(async (set) => ({ count: set.length, ...(await this.withTerms(index, phrase, set, scope)) })),
    );

    const scores = fuse({ meaning: whole.scores, keywords, exact, termCount: terms.length, withTerms });
    const searches = [...withTerms.toReversed(), whole];
    const worded = new Set(keywords);
    const spoken = momentsWith(query.clauses.flat(), { whole: true });
    return {
      scores: new Map([...scores].filter(([, score]) => score >= threshold)),
      capped: searches.some(({ capped }) => capped) || Math.max(exact.length, keywords.length) === maxMatches,
      moments: inTurn(
        (assets) => spoken(assets.filter(({ id }) => worded.has(id))),
        ...searches.map(({ moments }) => moments),
      ),
    };
  }

  /** The assets that hold every word, and those whose name, title, tag or person holds the whole query. */
  private async byKeywords(
    index: ScopedIndex,
    query: Query,
    scope: Scope,
  ): Promise<Record<'keywords' | 'exact', string[]>> {
    const { reader, candidates } = index;
    const tiers = await matchingAll(reader, query.clauses, { among: candidates, whole: true, fields: statedFields });
    const worded = unionOf(tiers.map(({ documents }) => documents));
    const named = await having(reader, { text: query.text, isPhrase: true }, { among: worded, fields: ['own'] });
    return { keywords: await this.idsOf(index, worded, scope), exact: await this.idsOf(index, named, scope) };
  }

  private async termsIn(index: ScopedIndex, phrase: string[], scope: Scope): Promise<KnownTerm[]> {
    const terms = await knownTermsIn(index, phrase);
    if (!scope.narrowed) return terms;
    const present = await Promise.all(terms.map(({ documents }) => this.idsOf(index, documents, scope, 1)));
    return terms.filter((_, at) => present[at]?.length);
  }

  /** Of the assets that have these terms, those that suit the rest of the phrase. An identifier is enough by itself. */
  private async withTerms(index: ScopedIndex, phrase: string[], terms: KnownTerm[], scope: Scope): Promise<Scored> {
    const documents = terms.reduce((common, term) => common.new_intersection(term.documents), index.candidates);
    const rest = withoutTerms(phrase, terms);
    const identifiers = terms.flatMap(({ kind, text }) => (kind === 'identifier' ? { text, isPhrase: true } : []));
    if (rest && identifiers.length === 0) {
      const theirs = narrowed(scope, among(index, documents));
      const ofPeople = terms.some(({ kind }) => kind === 'person') ? [this.vectors.suitingHint(rest, theirs)] : [];
      return bestOf(await Promise.all([this.vectors.near(rest, theirs, relevant), ...ofPeople]));
    }
    const ids = await this.idsOf(index, documents, scope);
    return {
      scores: new Map(ids.map((id) => [id, 1])),
      capped: ids.length === maxMatches,
      moments: momentsWith(identifiers),
    };
  }

  private async idsOf({ reader }: ScopedIndex, documents: Bitmap, scope: Scope, limit = maxMatches): Promise<string[]> {
    if (documents.isEmpty()) return [];
    return this.assets.idsWhere(
      reader.tenant,
      sql`${scope.where} AND asset.id IN (${reader.assetIdsOf(documents)})`,
      limit,
    );
  }
}
