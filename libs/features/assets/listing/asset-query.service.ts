import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { listOf, paginationSchema, sql, type Listed } from '#platform';
import type { Caller } from '#tenants';
import type { ShownAsset } from '../asset.js';
import { Assets } from '../assets.repository.js';
import { AssetRecords, assetRecordSchema, pickFields, type AssetRecord } from '../record.js';
import { AssetPages, showsText } from './asset-pages.js';
import { AssetTotals } from './asset-totals.js';
import { allOf, isEmpty, toSql } from './filter.js';
import { listFilter, type ListQuery } from './list-query.js';
import { afterCursor, encodeCursor, orderBy, sortKey } from './ordering.js';

const nextCursor = z.string().nullable().describe('The `cursor` of the next page. Null at the end.');
export const assetListSchema = z.object({
  data: z.array(assetRecordSchema),
  pagination: paginationSchema.extend({ nextCursor }),
});
export type AssetList = Omit<z.output<typeof assetListSchema>, 'data'> & { data: Listed<AssetRecord> };

/** Reading a tenant's assets. */
@Injectable()
export class AssetQueryService {
  constructor(
    private readonly assets: Assets,
    private readonly records: AssetRecords,
    private readonly pages: AssetPages,
    private readonly totals: AssetTotals,
  ) {}

  async get(caller: Caller, id: string): Promise<AssetRecord> {
    return this.records.of(await this.assets.get(caller.tenant, id), caller);
  }

  async list(caller: Caller, query: ListQuery): Promise<AssetList> {
    const { tenant, confinedTo } = caller;
    const { page, limit, sort, cursor, fields, status } = query;
    const filter = allOf([listFilter(query), confinedTo && { is: 'owner', text: confinedTo }]);
    const where = sql`asset.trashed_at IS ${status === 'trashed' ? sql`NOT NULL` : sql`NULL`} AND ${toSql(filter, tenant)}`;
    const isWhole = !confinedTo && isEmpty(listFilter({ ...query, status: undefined }));
    const [found, total] = await Promise.all([
      this.pages.read<{ sortKey: string }>(tenant, {
        where: cursor ? sql`${where} AND ${afterCursor(cursor, sort)}` : where,
        order: orderBy(sort),
        // One more tells whether this page is the last.
        slice: sql`LIMIT ${limit + 1} OFFSET ${cursor ? 0 : (page - 1) * limit}`,
        columns: sql`, ${sortKey(sort)} AS sort_key`,
        fields,
      }),
      isWhole ? this.totals.listed(tenant, status) : this.pages.count(tenant, { where }),
    ]);
    const assets = found.slice(0, limit);
    const last = found.length > limit ? found[limit - 1] : undefined;
    const batches = this.pages.withText(tenant, assets, showsText(fields) ? 'shown' : 'none');
    return {
      data: await listOf(this.recordsOf(caller, batches, fields), assets.length),
      pagination: { page, limit, total, nextCursor: last ? encodeCursor(sort, last.sortKey, last.id) : null },
    };
  }

  private async *recordsOf(
    caller: Caller,
    batches: AsyncIterable<ShownAsset[]>,
    fields?: string[],
  ): AsyncIterable<AssetRecord[]> {
    for await (const batch of batches) yield batch.map((asset) => pickFields(this.records.of(asset, caller), fields));
  }
}
