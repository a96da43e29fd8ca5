import { Injectable } from '@nestjs/common';
import { allOf, AssetTotals, isEmpty, searchable, toSql, type Filter } from '#assets';
import { sql, type TenantId } from '#platform';
import type { Scope } from '../scope.js';
import { unionOf, type Bitmap } from './bitmap.js';
import type { IndexReader } from './index-reader.js';
import { KeywordIndex } from './keyword-index.js';
import type { Lookup } from './terms.js';

/** A filter that stands for more values than this is left to SQL. */
const maxValues = 200;

const conjunctsOf = (filter: Filter): Filter[] => (filter.is === 'all' ? filter.of.flatMap(conjunctsOf) : [filter]);

/** The index, as far as a search may see it. */
export interface ScopedIndex {
  reader: IndexReader;
  /** The documents that search may show, and that pass the filters which the index can answer. */
  candidates: Bitmap;
  /** Applies the other filters, which read the assets' rows. */
  filter: (documents: Bitmap) => Promise<Bitmap>;
}

@Injectable()
export class ScopedIndexes {
  constructor(
    private readonly index: KeywordIndex,
    private readonly totals: AssetTotals,
  ) {}

  async open({ library, filter }: Scope): Promise<ScopedIndex> {
    const reader = await this.index.open(library);
    const [shown] = await reader.lookUp([{ kind: 'state', term: 'shown' }]);
    const candidates = unionOf(shown?.values() ?? []).difference(reader.expired);
    const others: Filter[] = [];
    for (const conjunct of conjunctsOf(filter)) {
      const isNegated = conjunct.is === 'not';
      const lookups = await this.lookupsFor(library.tenant, isNegated ? conjunct.of : conjunct);
      if (lookups) {
        const found = unionOf((await reader.lookUp(lookups)).flatMap((fields) => [...fields.values()]));
        candidates[isNegated ? 'difference' : 'intersection'](found);
      } else others.push(conjunct);
    }
    const rest = allOf(others);
    // Every candidate is searchable, but most of the table's indexes serve only a statement that says so.
    const where = sql`${searchable} AND ${toSql(rest, library.tenant)}`;
    return {
      reader,
      candidates,
      filter: async (documents) => (isEmpty(rest) ? documents : reader.passing(documents, where)),
    };
  }

  /** The values of which an asset must have one to pass, if the filter is of that kind. */
  private async lookupsFor(tenant: TenantId, filter: Filter): Promise<Lookup[] | undefined> {
    if (filter.is === 'tag') return [{ kind: 'tags', term: filter.text }];
    if (filter.is === 'owner') return [{ kind: 'owner', term: filter.text }];
    if (filter.is === 'any' || (filter.is === 'all' && filter.of.length === 1)) {
      const each = [];
      for (const one of filter.of) each.push(await this.lookupsFor(tenant, one));
      return each.every((lookups) => lookups !== undefined) && each.flat().length <= maxValues
        ? each.flat()
        : undefined;
    }
    const passing = await this.totals.valuesPassing(tenant, filter, maxValues);
    return passing?.values.map((term) => ({ kind: passing.facet, term }));
  }
}
