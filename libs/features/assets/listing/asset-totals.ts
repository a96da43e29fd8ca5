import { Injectable } from '@nestjs/common';
import { Database, sql, totalsNamed, type Sql, type TenantId } from '#platform';
import { toSql, type Filter } from './filter.js';

export type Facet = 'faces' | 'labels' | 'tags' | 'places' | 'mimeType' | 'cameraMake' | 'cameraModel' | 'months';

const facetTestedBy: Partial<Record<Filter['is'], Facet>> = {
  type: 'mimeType',
  face: 'faces',
  label: 'labels',
  place: 'places',
};

/** Counts over all of a tenant's assets, from running totals, in a time that does not grow with the library. */
@Injectable()
export class AssetTotals {
  constructor(private readonly database: Database) {}

  /** Of one status, or of all that are not in the trash. */
  listed(tenant: TenantId, status?: string): Promise<number> {
    return this.sum(sql`${totals(tenant, 'status')} WHERE ${status ? sql`key = ${status}` : sql`key <> 'trashed'`}`);
  }

  searchable(tenant: TenantId): Promise<number> {
    return this.sum(unexpiredTotals(tenant, 'mimeType'));
  }

  /** A table of `value` and `count`, over the assets that search may show. */
  facet(tenant: TenantId, facet: Facet): Sql {
    return sql`SELECT key AS value, sum(amount)::bigint AS count FROM ${unexpiredTotals(tenant, facet)} GROUP BY key HAVING sum(amount) > 0`;
  }

  /** For a filter that tests one facet, the values in use that pass it. Nothing for another filter, or if more than `limit` pass. */
  async valuesPassing(
    tenant: TenantId,
    filter: Filter,
    limit: number,
  ): Promise<{ facet: Facet; values: string[] } | undefined> {
    const facet = facetTestedBy[filter.is];
    if (!facet) return undefined;
    // Each value is tested as an asset that has nothing else.
    const values = await this.database.column<string>(sql`
      SELECT DISTINCT key FROM (
        SELECT key, key AS mime_type, key AS location_string, ARRAY[key] AS people, ARRAY[key] AS labels, folded_lines(ARRAY[key]) AS keywords
        FROM ${totals(tenant, facet)}) asset
      WHERE ${toSql(filter, tenant)} LIMIT ${limit + 1}`);
    return values.length > limit ? undefined : { facet, values };
  }

  /** By the first part of the MIME type, with the trash and earlier versions. A shared file's bytes count once, and a linked file's not at all. */
  storage(tenant: TenantId): Promise<{ kind: string; bytes: number; assetCount: number }[]> {
    return this.database.rows(sql`
      SELECT key AS kind, sum(bytes)::bigint AS bytes, sum(count)::bigint AS asset_count FROM (
        SELECT key, amount AS bytes, 0 AS count FROM ${totals(tenant, 'bytes')}
        UNION ALL SELECT key, 0, amount FROM ${totals(tenant, 'kind')}
        UNION ALL SELECT split_part(min(mime_type), '/', 1), max(size) - sum(size), 0 FROM asset
          WHERE file_id = ANY (ARRAY(SELECT file_id FROM asset WHERE tenant_id = ${tenant} AND duplicate)) GROUP BY file_id
        UNION ALL SELECT split_part(mime_type, '/', 1), -size, 0 FROM asset
          WHERE tenant_id = ${tenant} AND source_id IS NOT NULL AND (SELECT is_linked FROM stored_file WHERE id = file_id)
        UNION ALL SELECT split_part(min(mime_type), '/', 1), max(size), 0 FROM asset_version
          WHERE tenant_id = ${tenant} AND NOT EXISTS (SELECT FROM asset WHERE asset.file_id = asset_version.file_id) GROUP BY file_id) parts
      GROUP BY key HAVING sum(count) > 0 OR sum(bytes) > 0 ORDER BY key`);
  }

  private sum(from: Sql): Promise<number> {
    return this.database.value(sql`SELECT coalesce(sum(amount), 0)::bigint AS total FROM ${from}`);
  }
}

const totals = (tenant: TenantId, name: string): Sql =>
  sql`(SELECT key, amount FROM ${totalsNamed(`asset.${name}`)} WHERE tenant_id = ${tenant}) total`;

const unexpiredTotals = (tenant: TenantId, name: string): Sql => sql`(
  SELECT * FROM ${totals(tenant, name)}
  UNION ALL SELECT key, -amount FROM asset, asset_totals(asset)
  WHERE tenant_id = ${tenant} AND name = ${`asset.${name}`} AND expires_at <= now()) unexpired`;
