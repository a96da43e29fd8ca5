import { Injectable } from '@nestjs/common';
import {
  AssetPages,
  AssetRecords,
  AssetTotals,
  matching,
  orderBy,
  pickFields,
  showsText,
  type RecordField,
} from '#assets';
import { Database, listOf, pageOf, sql, type Listed, type Sql, type TenantId } from '#platform';
import type { Caller } from '#tenants';
import { cellValues, facetValues } from './facets.js';
import { isUtc } from './months.js';
import { everything, type Ranking } from './ranking.js';
import type { Hit, Paging, SearchBody, SearchResults } from './schemas.js';
import type { Scope } from './scope.js';

const isWhole = (ranking: Ranking, scope: Scope): boolean => ranking.join === everything.join && !scope.narrowed;
const selectionOf = ({ join }: Ranking, { where }: Scope): { join: Sql; where: Sql } => ({ join, where });

type WantedFacet = NonNullable<SearchBody['facets']>[number];

/** Turns a ranking into a page of records, and into counts. */
@Injectable()
export class SearchResultReader {
  constructor(
    private readonly database: Database,
    private readonly pages: AssetPages,
    private readonly totals: AssetTotals,
    private readonly records: AssetRecords,
  ) {}

  async page(
    caller: Caller,
    ranking: Ranking,
    scope: Scope,
    { sort, fields }: Pick<SearchBody, 'sort' | 'fields'>,
    paging: Paging,
  ): Promise<Listed<Hit>> {
    if (paging.limit === 0 || (paging.page - 1) * paging.limit >= (ranking.total ?? Infinity)) return [];
    const { tenant } = caller;
    const { pages, records } = this;
    const { join, score } = await ranking.first(sort, paging.page * paging.limit);
    const byRelevance = join === everything.join ? orderBy('added-desc') : sql`score DESC, ${orderBy('added-desc')}`;
    const assets = await pages.read<{ score: number }>(tenant, {
      join,
      where: scope.where,
      columns: sql`, (${score})::float8 AS score`,
      order: sort === 'relevance' ? byRelevance : orderBy(sort),
      slice: pageOf(paging),
      fields: fields as RecordField[] | undefined,
    });
    const momentsIn = (fields?.includes('moments') ?? true) ? ranking.moments : undefined;
    const text = momentsIn ? 'whole' : showsText(fields as RecordField[] | undefined) ? 'shown' : 'none';
    async function* hits(): AsyncIterable<Hit[]> {
      for await (const batch of pages.withText(tenant, assets, text)) {
        const moments = await momentsIn?.(batch);
        yield batch.map((asset) => {
          const found = moments?.get(asset.id);
          const hit = { ...records.of(asset, caller), matchScore: asset.score, score: asset.score };
          return pickFields(found?.length ? { ...hit, moments: found } : hit, fields);
        });
      }
    }
    return listOf(hits(), assets.length);
  }

  async total(tenant: TenantId, ranking: Ranking, scope: Scope): Promise<number> {
    if (ranking.total !== undefined) return ranking.total;
    return isWhole(ranking, scope)
      ? this.totals.searchable(tenant)
      : this.pages.count(tenant, selectionOf(ranking, scope));
  }

  async facets(
    tenant: TenantId,
    ranking: Ranking,
    scope: Scope,
    wanted: WantedFacet[],
    zone: string,
  ): Promise<SearchResults['facets']> {
    const facets: SearchResults['facets'] = {};
    for (const facet of wanted) {
      const { field, size, order } = facet;
      const counts = await this.countsOf(tenant, ranking, scope, facet, zone);
      // Folding every value would take longer than counting them.
      const candidates =
        order === 'count' ? sql`${counts} ORDER BY count DESC FETCH FIRST (${size}::int) ROWS WITH TIES` : counts;
      facets[field] = await this.database.rows(sql`
        SELECT * FROM (${candidates}) counts ORDER BY ${order === 'count' ? sql`count DESC,` : sql``} fold(value), value LIMIT ${size}`);
    }
    return facets;
  }

  /** A table of `value` and `count`, with at least the values that the facet will show. */
  private async countsOf(
    tenant: TenantId,
    ranking: Ranking,
    scope: Scope,
    facet: WantedFacet,
    zone: string,
  ): Promise<Sql> {
    const { field, degrees } = facet;
    // The running totals and the index have their months in UTC.
    if (field !== 'cells' && (field !== 'months' || isUtc(zone))) {
      if (isWhole(ranking, scope)) return this.totals.facet(tenant, field);
      if (ranking.countBy) return tableOf(await ranking.countBy(field), facet);
    }
    const values = field === 'cells' ? cellValues(degrees) : facetValues(zone)[field];
    return sql`SELECT value, count(*) FROM (SELECT unnest(${values}) AS value ${matching(tenant, selectionOf(ranking, scope))}) facet
      WHERE value IS NOT NULL GROUP BY value`;
  }
}

function tableOf(counts: Map<string, number>, { size, order }: WantedFacet): Sql {
  const least = order === 'count' ? (Uint32Array.from(counts.values()).sort().at(-size) ?? 0) : 0;
  const rows = [...counts].filter(([, count]) => count >= least);
  return sql`SELECT * FROM unnest(${rows.map(([value]) => value)}::text[], ${rows.map(([, count]) => count)}::int[]) AS counted (value, count)`;
}
