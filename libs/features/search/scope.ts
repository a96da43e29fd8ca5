import { allOf, isEmpty, searchable, toSql, type Filter, type Library } from '#assets';
import { sql, type Sql } from '#platform';
import type { Caller } from '#tenants';
import { filterOf } from './filters.js';
import type { SearchBody } from './schemas.js';

/** The assets that a search may show. Vector hits pass through it too, so a stale vector surfaces nothing. */
export interface Scope {
  library: Library;
  filter: Filter;
  where: Sql;
  /** The caller has left some out. */
  narrowed: boolean;
}

export function scopeOf(
  { tenant, confinedTo }: Caller,
  body: Partial<Pick<SearchBody, 'filters' | 'advancedFilters' | 'timezone' | 'assetIds' | 'excludeAssetIds'>>,
): Scope {
  const { filters, advancedFilters, timezone, assetIds, excludeAssetIds } = body;
  const filter = allOf([
    filterOf(filters, timezone),
    filterOf(advancedFilters, timezone),
    confinedTo && { is: 'owner', text: confinedTo },
    assetIds && { is: 'among', ids: assetIds },
    excludeAssetIds && excludeAssetIds.length > 0 && { is: 'except', ids: excludeAssetIds },
  ]);
  return scopeWith({ tenant, confinedTo }, filter);
}

export const narrowed = ({ library, filter }: Scope, ...more: Filter[]): Scope =>
  scopeWith(library, allOf([filter, ...more]));

function scopeWith(library: Library, filter: Filter): Scope {
  return {
    library,
    filter,
    where: sql`${searchable} AND ${toSql(filter, library.tenant)}`,
    narrowed: !isEmpty(filter),
  };
}
