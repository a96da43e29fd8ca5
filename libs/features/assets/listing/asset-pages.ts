import { Injectable } from '@nestjs/common';
import { Database, sql, type Sql, type TenantId } from '#platform';
import type { Asset, ShownAsset } from '../asset.js';
import { shownPages, stages } from '../assets.repository.js';
import { matching, type Selection } from '../queries.js';
import type { RecordField } from '../record.js';

export interface PageRequest extends Selection {
  order: Sql;
  slice: Sql;
  /** More columns, each with a comma before it. */
  columns?: Sql;
  /** Of the record. Without it, all. */
  fields?: RecordField[];
}

/** Its text is not read yet. `textBytes` is that text's size in the database, where it is compressed. */
export type ListedAsset = ShownAsset & { textBytes: number };

const batchBytes = 256 * 1024;
const leastBytes = 16 * 1024;

const wants = (fields: RecordField[] | undefined, ...names: RecordField[]): boolean =>
  names.some((name) => fields?.includes(name) ?? true);

export const showsText = (fields?: RecordField[]): boolean => wants(fields, 'ai', 'aiAnalysis');

function columnsFor(fields?: RecordField[]): Sql {
  const ifWanted = (column: Sql, ...names: RecordField[]): Sql => (wants(fields, ...names) ? column : sql`'{}'::json`);
  const sizes = sql`coalesce(pg_column_size(pages), 0) + coalesce(pg_column_size(transcript), 0)`;
  return sql`asset.id, tenant_id, user_id, file_id, file_hash, size, mime_type, original_name, title, path, version, focal_point, source_id, tags, status, picture, width, height,
    thumbhash, colors, embedding_model, capture_date, capture_local_time, capture_offset, camera_make, camera_model, location, location_string, media,
    page_count, cutout, hls_stream, requires_signature, expires_at, trashed_at, created_at, updated_at,
    ${ifWanted(sql`metadata`, 'metadata')} AS metadata, ${ifWanted(sql`exif`, 'exif', 'rawExif')} AS exif,
    ${ifWanted(sql`ai`, 'ai', 'aiAnalysis', 'summary')} AS ai, ${ifWanted(stages, 'stages')} AS stages, NULL AS pages, NULL AS transcript,
    coalesce((SELECT ${sizes} FROM asset_text WHERE asset_id = asset.id), 0) AS text_bytes`;
}

/** Reads a page of assets: only the columns that will be sent, and long text a few assets at a time. */
@Injectable()
export class AssetPages {
  constructor(private readonly database: Database) {}

  /** Only ids are sorted, so that a late page or a broad match does not carry whole rows. */
  read<Extra = unknown>(tenant: TenantId, request: PageRequest): Promise<(ListedAsset & Extra)[]> {
    const { order, slice, columns = sql``, fields } = request;
    return this.database.rows(sql`
      SELECT page.*, ${columnsFor(fields)} FROM (
        SELECT *, row_number() OVER () AS place FROM (SELECT asset.id ${columns} ${matching(tenant, request)} ORDER BY ${order} ${slice}) sorted) page
      JOIN asset USING (id) ORDER BY place`);
  }

  count(tenant: TenantId, selection: Selection): Promise<number> {
    return this.database.value(sql`SELECT count(*) AS total ${matching(tenant, selection)}`);
  }

  /** Gives them in batches, with their text. That is as much as a record shows, unless it is wanted `whole` and has pages to tell apart. */
  async *withText<Listed extends ListedAsset>(
    tenant: TenantId,
    assets: Listed[],
    wanted: 'none' | 'shown' | 'whole',
  ): AsyncIterable<Listed[]> {
    if (wanted === 'none') {
      yield assets;
      return;
    }
    let batch: Listed[] = [];
    let bytes = 0;
    for (const asset of assets) {
      if (bytes >= batchBytes) {
        yield await this.addText(tenant, batch, wanted);
        batch = [];
        bytes = 0;
      }
      batch.push(asset);
      // Text that repeats itself is stored in a hundredth of its length.
      bytes += asset.textBytes > 1000 ? Math.max(asset.textBytes, leastBytes) : asset.textBytes;
    }
    yield await this.addText(tenant, batch, wanted);
  }

  private async addText<Listed extends ListedAsset>(
    tenant: TenantId,
    assets: Listed[],
    wanted: 'shown' | 'whole',
  ): Promise<Listed[]> {
    const ids = assets.flatMap(({ id, textBytes }) => (textBytes > 0 ? id : []));
    if (ids.length === 0) return assets;
    const pagesIfPaged = sql`CASE WHEN (SELECT page_count FROM asset WHERE id = asset_id) > 0 THEN to_json(pages) ELSE ${shownPages} END`;
    const rows = await this.database.rows<Pick<Asset, 'id' | 'pages' | 'transcript'>>(sql`
      SELECT asset_id AS id, ${wanted === 'whole' ? pagesIfPaged : shownPages} AS pages, transcript
      FROM asset_text WHERE tenant_id = ${tenant} AND asset_id = ANY (${ids})`);
    return assets.map((asset) => ({ ...asset, ...rows.find(({ id }) => id === asset.id) }));
  }
}
