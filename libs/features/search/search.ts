import { Injectable } from '@nestjs/common';
import { Ledger } from '#billing';
import { Database, sql } from '#platform';
import type { Caller } from '#tenants';
import { splitDatePhrase } from './date-phrase.js';
import { byKeywords, byNearKeywords, isShortPlural, mayBeMistyped, wordsOf } from './keywords.js';
import { MeaningSearch } from './meaning-search.js';
import { NewestMatches } from './newest-matches.js';
import { everything, type Ranking } from './ranking.js';
import type { Paging, SearchBody, SearchResults } from './schemas.js';
import { scopeOf, type Scope } from './scope.js';
import { SearchResultReader } from './search-result-reader.js';

const zoneOf = ({ timezone, advancedFilters, filters }: SearchBody): string =>
  timezone ?? advancedFilters?.timezone ?? filters?.timezone ?? 'utc';

@Injectable()
export class Search {
  constructor(
    private readonly database: Database,
    private readonly meaning: MeaningSearch,
    private readonly hits: SearchResultReader,
    private readonly newest: NewestMatches,
    private readonly ledger: Ledger,
  ) {}

  find(caller: Caller, body: SearchBody, paging: Paging): Promise<SearchResults> {
    return body.mode === 'ai' ? this.byMeaning(caller, body, paging) : this.byWords(caller, body, paging);
  }

  private async byWords(caller: Caller, body: SearchBody, paging: Paging): Promise<SearchResults> {
    const scope = scopeOf(caller, body);
    const words = wordsOf(body.query);
    const ranking = words.length > 0 ? byKeywords(caller, words) : everything;
    const results = await this.answer(caller, ranking, scope, body, paging);
    if (results.pagination.total > 0 || !words.some((word) => mayBeMistyped(word) || isShortPlural(word)))
      return results;
    const folded = await this.database.column<string>(sql`SELECT fold(unnest(${words}::text[]))`);
    return this.answer(caller, byNearKeywords(caller, folded), scope, body, paging);
  }

  private async byMeaning(caller: Caller, body: SearchBody, paging: Paging): Promise<SearchResults> {
    const { tenant } = caller;
    const { query, ...days } = splitDatePhrase(body.query, zoneOf(body));
    const from = days.from && ({ time: days.from, is: 'day' } as const);
    const to = days.to && ({ time: days.to, is: 'day' } as const);
    const scope = scopeOf(caller, body, (from ?? to) && { is: 'captured', from, to });
    if (!query) return this.answer(caller, everything, scope, body, paging);

    return this.ledger.chargeFor(this.database, caller, { type: 'ai_search', quantity: 1 }, async () =>
      this.answer(caller, await this.meaning.rank(tenant, query, scope, body.threshold), scope, body, paging),
    );
  }

  private async answer(
    caller: Caller,
    whole: Ranking,
    scope: Scope,
    body: SearchBody,
    paging: Paging,
  ): Promise<SearchResults> {
    const { sort, facets: wanted, fields, maxMatches, mode } = body;
    const isBounded = maxMatches && mode === 'standard' && whole !== everything;
    const ranking = isBounded ? await this.newest.of(caller.tenant, whole, scope, maxMatches) : whole;
    const [results, total, facets] = await Promise.all([
      this.hits.page(caller, ranking, scope, { sort, fields }, paging),
      this.hits.total(caller.tenant, ranking, scope),
      wanted?.length ? this.hits.facets(caller.tenant, ranking, scope, wanted, zoneOf(body)) : undefined,
    ]);
    return { results, pagination: { ...paging, total, ...(ranking.capped && { totalIsCapped: true }) }, facets };
  }
}
