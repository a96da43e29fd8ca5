import { Injectable } from '@nestjs/common';
import {
  AssetPages,
  AssetRecords,
  AssetTotals,
  matching,
  orderBy,
  pickFields,
  showsText,
  type Facet,
  type RecordField,
} from '#assets';
import { Database, listOf, pageOf, sql, type Listed, type Sql, type TenantId } from '#platform';
import type { Caller } from '#tenants';
import { isUtc, monthIn } from './months.js';
import { everything, type Ranking } from './ranking.js';
import type { Hit, Paging, SearchBody, SearchResults } from './schemas.js';
import type { Scope } from './scope.js';

const middleOf = (axis: string, degrees: number): Sql =>
  sql`round((floor((asset.location ->> ${axis})::numeric / ${degrees}) + 0.5) * ${degrees}, 6)::float8`;

const facetColumns = {
  faces: sql`asset.people`,
  labels: sql`asset.labels`,
  tags: sql`asset.tags`,
  places: sql`ARRAY[asset.location_string]`,
  mimeType: sql`ARRAY[asset.mime_type]`,
  cameraMake: sql`ARRAY[asset.camera_make]`,
  cameraModel: sql`ARRAY[asset.camera_model]`,
};

/** An array of the values that an asset counts toward. */
function valuesOf(field: Facet | 'cells', degrees: number, zone: string): Sql {
  if (field === 'cells') return sql`ARRAY[${middleOf('lat', degrees)} || ',' || ${middleOf('lon', degrees)}]`;
  return field === 'months' ? sql`ARRAY[${monthIn(zone)}]` : facetColumns[field];
}

const isWhole = (ranking: Ranking, scope: Scope): boolean => ranking === everything && !scope.narrowed;
const selectionOf = ({ join, where }: Ranking, scope: Scope): { join?: Sql; where: Sql } => ({
  join,
  where: sql`${scope.where} AND ${where}`,
});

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
    if (paging.limit === 0) return [];
    const { tenant } = caller;
    const { pages, records } = this;
    const byRelevance = ranking === everything ? orderBy('added-desc') : sql`score DESC, ${orderBy('added-desc')}`;
    const assets = await pages.read<{ score: number }>(tenant, {
      ...selectionOf(ranking, scope),
      columns: sql`, (${ranking.score})::float8 AS score`,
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

  total(tenant: TenantId, ranking: Ranking, scope: Scope): Promise<number> {
    return isWhole(ranking, scope)
      ? this.totals.searchable(tenant)
      : this.pages.count(tenant, selectionOf(ranking, scope));
  }

  async facets(
    tenant: TenantId,
    ranking: Ranking,
    scope: Scope,
    wanted: NonNullable<SearchBody['facets']>,
    zone: string,
  ): Promise<SearchResults['facets']> {
    const facets: SearchResults['facets'] = {};
    for (const { field, size, order, degrees } of wanted) {
      // The running totals have their months in UTC.
      const counts =
        field !== 'cells' && (field !== 'months' || isUtc(zone)) && isWhole(ranking, scope)
          ? this.totals.facet(tenant, field)
          : sql`SELECT value, count(*) FROM (SELECT unnest(${valuesOf(field, degrees, zone)}) AS value ${matching(tenant, selectionOf(ranking, scope))}) facet
            WHERE value IS NOT NULL GROUP BY value`;
      // Folding every value would take longer than counting them.
      const candidates =
        order === 'count' ? sql`${counts} ORDER BY count DESC FETCH FIRST (${size}::int) ROWS WITH TIES` : counts;
      facets[field] = await this.database.rows(sql`
        SELECT * FROM (${candidates}) counts ORDER BY ${order === 'count' ? sql`count DESC,` : sql``} fold(value), value LIMIT ${size}`);
    }
    return facets;
  }
}
