import { Injectable } from '@nestjs/common';
import { Ledger } from '#billing';
import { FaceAppearances, type WantedPeople } from '#faces';
import { Database, type TenantId } from '#platform';
import type { Caller } from '#tenants';
import { peopleIn } from './filters.js';
import { KeywordSearch } from './keywords/keyword-search.js';
import { withoutDate } from './meaning/dated-query.js';
import { MeaningSearch } from './meaning/meaning-search.js';
import { everything, inTurn, type Moments, type Ranking } from './ranking.js';
import type { Paging, SearchBody, SearchResults } from './schemas.js';
import { scopeOf, type Scope } from './scope.js';
import { SearchResultReader } from './search-result-reader.js';
import { parseQuery } from './text/query.js';

const zoneOf = ({ timezone, advancedFilters, filters }: SearchBody): string =>
  timezone ?? advancedFilters?.timezone ?? filters?.timezone ?? 'utc';

@Injectable()
export class Search {
  constructor(
    private readonly database: Database,
    private readonly keywords: KeywordSearch,
    private readonly meaning: MeaningSearch,
    private readonly hits: SearchResultReader,
    private readonly appearances: FaceAppearances,
    private readonly ledger: Ledger,
  ) {}

  async find(caller: Caller, body: SearchBody, paging: Paging): Promise<SearchResults> {
    const scope = scopeOf(caller, body);
    if (!body.query) return this.answer(caller, everything, scope, body, paging);
    const query = parseQuery(body.query);
    if (body.mode === 'standard')
      return this.answer(caller, await this.keywords.rank(query, scope, body.maxMatches), scope, body, paging);

    const dated = withoutDate(query, zoneOf(body));
    const byMeaning = async (): Promise<SearchResults> => {
      const found = await this.meaning.rank(query, dated, scope, body.threshold);
      return this.answer(caller, found.ranking, found.scope, body, paging);
    };
    const runsNoModel = dated?.rest.text === '' && query.excluded.length === 0;
    if (runsNoModel) return byMeaning();
    return this.ledger.chargeFor(this.database, caller, { type: 'ai_search', quantity: 1 }, byMeaning);
  }

  private async answer(
    caller: Caller,
    ranking: Ranking,
    scope: Scope,
    body: SearchBody,
    paging: Paging,
  ): Promise<SearchResults> {
    const { sort, facets: wanted, fields } = body;
    const people = peopleIn(body.filters, body.advancedFilters);
    const moments = people ? inTurn(ranking.moments, this.momentsOf(caller.tenant, people)) : ranking.moments;
    const [results, total, facets] = await Promise.all([
      this.hits.page(caller, { ...ranking, moments }, scope, { sort, fields }, paging),
      this.hits.total(caller.tenant, ranking, scope),
      wanted?.length ? this.hits.facets(caller.tenant, ranking, scope, wanted, zoneOf(body)) : undefined,
    ]);
    return { results, pagination: { ...paging, total, ...(ranking.capped && { totalIsCapped: true }) }, facets };
  }

  /** When these people are seen in videos. */
  private momentsOf(tenant: TenantId, people: WantedPeople): Moments {
    return async (assets) => {
      const videos = assets.flatMap(({ id, media }) => (media?.video ? id : []));
      const spans = await this.appearances.spansOf(tenant, videos, people);
      return new Map(Array.from(spans, ([id, seen]) => [id, seen.map((span) => ({ ...span, score: 1 }))]));
    };
  }
}
