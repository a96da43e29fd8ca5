import { allOf, isEmpty, searchable, toSql, type Filter, type Library } from '#assets';
import { sql, type Sql } from '#platform';
import type { Caller } from '#tenants';
import { filterOf } from './filters.js';
import type { SearchBody } from './schemas.js';

/** The assets that a search may show. Vector hits pass through it too, so a stale vector surfaces nothing. */
export interface Scope {
  library: Library;
  where: Sql;
  /** The caller has left some out. */
  narrowed: boolean;
}

export function scopeOf(
  { tenant, confinedTo }: Caller,
  body: Partial<Pick<SearchBody, 'filters' | 'advancedFilters' | 'timezone' | 'assetIds' | 'excludeAssetIds'>>,
  more?: Filter,
): Scope {
  const { filters, advancedFilters, timezone, assetIds, excludeAssetIds } = body;
  const filter = allOf([
    filterOf(filters, timezone),
    filterOf(advancedFilters, timezone),
    more,
    confinedTo && { is: 'owner', text: confinedTo },
    assetIds && { is: 'among', ids: assetIds },
    excludeAssetIds && excludeAssetIds.length > 0 && { is: 'except', ids: excludeAssetIds },
  ]);
  return {
    library: { tenant, confinedTo },
    where: sql`${searchable} AND ${toSql(filter, tenant)}`,
    narrowed: !isEmpty(filter),
  };
}
