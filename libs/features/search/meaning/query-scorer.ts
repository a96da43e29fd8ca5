import { Injectable } from '@nestjs/common';
import { Assets } from '#assets';
import type { Bitmap } from '../keyword-index/bitmap.js';
import type { ScopedIndex } from '../keyword-index/scoped-index.js';
import { having, statedFields } from '../keywords/operand-matches.js';
import { matchingAll } from '../keywords/query-matches.js';
import { momentsWith } from '../keywords/snippets.js';
import { documentsOf } from '../keywords/tiers.js';
import { inTurn, type Scored } from '../ranking.js';
import { narrowed, type Scope } from '../scope.js';
import type { Query } from '../text/query.js';
import { bestOf, fuse, relevant } from './fusion.js';
import { knownTermsIn, type KnownTerm } from './known-terms.js';
import { MeaningVectors } from './meaning-vectors.js';
import { phraseWords, withoutTerms } from './phrase-terms.js';

const maxMatches = 10_000;

/** Scores assets by a query's meaning, by its words, and by the people, places, tags and identifiers in it. */
@Injectable()
export class QueryScorer {
  constructor(
    private readonly assets: Assets,
    private readonly vectors: MeaningVectors,
  ) {}

  async score(index: ScopedIndex, query: Query, scope: Scope, threshold: number): Promise<Scored> {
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
    const spoken = momentsWith(query.clauses, { whole: true });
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
    const worded = documentsOf(tiers);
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
      const theirs = narrowed(scope, index.reader.filterFor(documents));
      const ofPeople = terms.some(({ kind }) => kind === 'person') ? [this.vectors.suitingHint(rest, theirs)] : [];
      return bestOf(await Promise.all([this.vectors.near(rest, theirs, relevant), ...ofPeople]));
    }
    const ids = await this.idsOf(index, documents, scope);
    return {
      scores: new Map(ids.map((id) => [id, 1])),
      capped: ids.length === maxMatches,
      moments: momentsWith(identifiers.map((identifier) => [identifier])),
    };
  }

  private async idsOf({ reader }: ScopedIndex, documents: Bitmap, scope: Scope, limit = maxMatches): Promise<string[]> {
    if (documents.isEmpty()) return [];
    return this.assets.idsWhere(reader.tenant, narrowed(scope, reader.filterFor(documents)).where, limit);
  }
}
