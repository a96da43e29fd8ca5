import { Injectable } from '@nestjs/common';
import {
  assignments,
  Database,
  insertion,
  isUuid,
  sql,
  type Session,
  type Sql,
  type TenantId,
  type Transaction,
} from '#platform';
import { assetNotFound } from './asset-id.js';
import type { Asset, AssetChanges, ServedAsset, StageSummary } from './asset.js';
import { maxShownText } from './record.js';
import { rightsTags } from './rights.js';

type NewAsset = AssetChanges & Pick<Asset, 'userId' | 'fileId' | 'mimeType' | 'originalName' | 'status' | 'config'>;

/** What decides how an upload of an asset's bytes is treated. */
export type HashMatch = Pick<Asset, 'id' | 'userId' | 'status' | 'mimeType' | 'deliverable'> & {
  isFromSource: boolean;
  isTrashed: boolean;
  isExpired: boolean;
};

/** An asset is gone at its time, though its row may stay a few seconds more. */
export const unexpired = sql`(expires_at IS NULL OR expires_at > now())`;

export const stages = sql`coalesce((
  SELECT json_strip_nulls(json_object_agg(stage, json_build_object('status', status, 'reason', reason))) FROM asset_stage WHERE asset_id = asset.id), '{}')`;

/** As much of `pages` as a record shows, as one page. Pages are read as JSON, as an array would be parsed a character at a time. */
export const shownPages = sql`to_json(nullif(ARRAY[left(array_to_string(pages, repeat(chr(10), 2)), ${maxShownText})], '{NULL}'))`;

const fromText = (value: Sql): Sql => sql`(SELECT ${value} FROM asset_text WHERE asset_id = asset.id)`;
const withPages = (pages: Sql): Sql => sql`asset.*, ${stages} AS stages, ${fromText(pages)} AS pages,
  ${fromText(sql`scanned_pages`)} AS scanned_pages, ${fromText(sql`transcript`)} AS transcript`;

const whole = withPages(sql`to_json(pages)`);
const shown = withPages(shownPages);

/** What a change by hand is worked out from. */
export type Annotated = Pick<Asset, 'userId' | 'tags' | 'metadata' | 'corrections' | 'requiresSignature' | 'path'>;

type Heir = Pick<Asset, 'userId' | 'keyId' | 'originalName' | 'tags' | 'metadata'> & { assetId: string };

@Injectable()
export class Assets {
  constructor(private readonly database: Database) {}

  /** Of its text, only as much as a record shows. */
  find(tenant: TenantId, id: string, session: Session = this.database): Promise<Asset | undefined> {
    return session.row<Asset>(
      sql`SELECT ${shown} FROM asset WHERE tenant_id = ${tenant} AND id = ${id} AND ${unexpired}`,
    );
  }

  /** With all of its text, for ingest. */
  findWhole(tenant: TenantId, id: string, session: Session = this.database): Promise<Asset | undefined> {
    return session.row<Asset>(
      sql`SELECT ${whole} FROM asset WHERE tenant_id = ${tenant} AND id = ${id} AND ${unexpired}`,
    );
  }

  async get(tenant: TenantId, id: string, session?: Session): Promise<Asset> {
    const asset = await this.find(tenant, id, session);
    if (!asset) throw assetNotFound();
    return asset;
  }

  async presenceOf(tenant: TenantId, id: string): Promise<'present' | 'trashed' | 'deleted'> {
    const row = await this.database.row<Pick<Asset, 'trashedAt'>>(
      sql`SELECT trashed_at FROM asset WHERE tenant_id = ${tenant} AND id = ${id}`,
    );
    if (!row) return 'deleted';
    return row.trashedAt ? 'trashed' : 'present';
  }

  /** Those that there are, in the order of their ids, each as `find` gives it. */
  findMany(tenant: TenantId, ids: string[]): Promise<Asset[]> {
    return this.database.rows<Asset>(sql`
      SELECT ${shown} FROM asset WHERE tenant_id = ${tenant} AND id = ANY (${ids}) AND ${unexpired} ORDER BY array_position(${ids}::uuid[], id)`);
  }

  /** Checks that every id names an asset of the tenant, and keeps them from deletion until the transaction ends. */
  async hold(tx: Transaction, tenant: TenantId, ids: string[]): Promise<void> {
    const held = await tx.rows(
      sql`SELECT FROM asset WHERE tenant_id = ${tenant} AND id = ANY (${ids.filter(isUuid)}) AND ${unexpired} FOR KEY SHARE`,
    );
    if (held.length < new Set(ids.map((id) => id.toLowerCase())).size) throw assetNotFound();
  }

  /** As `hold`, for one asset that must still have this file. */
  async holdFile(tx: Transaction, { id, fileId }: Pick<Asset, 'id' | 'fileId'>): Promise<void> {
    const held = await tx.row(sql`SELECT FROM asset WHERE id = ${id} AND file_id = ${fileId} FOR KEY SHARE`);
    if (!held) throw assetNotFound();
  }

  /** Locks every asset that has this file, and gives whether there is any. */
  lockSharers(tx: Transaction, tenant: TenantId, fileId: string): Promise<boolean> {
    return tx.exists(
      sql`SELECT FROM asset WHERE tenant_id = ${tenant} AND file_id = ${fileId} ORDER BY id FOR NO KEY UPDATE`,
    );
  }

  /** The one way to an asset without its tenant: a public delivery URL holds only the id. */
  findForDelivery(id: string): Promise<ServedAsset | undefined> {
    // Delivery has no use for the long columns, and reads this twice a second.
    return this.database.row<ServedAsset>(sql`
      SELECT id, tenant_id, user_id, file_id, file_hash, size, mime_type, original_name, path, version, focal_point, source_id, status, deliverable, picture, media, charset, page_count, drawing_version,
        hls_stream, location, corrections, cutout, requires_signature, expires_at, trashed_at, CASE WHEN status = 'failed' THEN ${stages} ELSE '{}' END AS stages,
        jsonb_build_object('content_moderation', config -> 'content_moderation', 'auto_tag', config -> 'auto_tag') AS config,
        jsonb_strip_nulls(jsonb_build_object('faces', ai -> 'faces')) AS ai,
        (SELECT jsonb_object_agg(tag, exif -> tag) FROM unnest(${rightsTags}::text[]) AS tag WHERE exif ? tag) AS exif
      FROM asset WHERE id = ${id}`);
  }

  /** Reads the asset, and holds back other changes to it until the transaction ends. */
  async lock(tx: Transaction, tenant: TenantId, id: string): Promise<Asset | undefined> {
    // Two statements, as one that has waited for a lock would read the other tables as they were before the wait.
    const locked = await tx.row(sql`SELECT FROM asset WHERE tenant_id = ${tenant} AND id = ${id} FOR NO KEY UPDATE`);
    return locked ? tx.row<Asset>(sql`SELECT ${whole} FROM asset WHERE id = ${id}`) : undefined;
  }

  /** Changes an asset without reading its text. Gives it as it was, unless it is missing or has expired. */
  async annotate(
    tx: Transaction,
    tenant: TenantId,
    id: string,
    changesFor: (asset: Annotated) => AssetChanges,
  ): Promise<Annotated | undefined> {
    const asset = await tx.row<Annotated>(sql`
      SELECT user_id, tags, metadata, corrections, requires_signature, path FROM asset
      WHERE tenant_id = ${tenant} AND id = ${id} AND ${unexpired} FOR NO KEY UPDATE`);
    if (asset) await this.write(tx, tenant, id, changesFor(asset), sql`id`);
    return asset;
  }

  /**
   * The assets that have these bytes, the oldest first. Of those that are alike in every column, or differ only in being
   * different other users', just one is given. Other calls for the same bytes wait until the transaction ends.
   */
  async lockByHash(tx: Transaction, tenant: TenantId, fileHash: string, owner: string): Promise<HashMatch[]> {
    await tx.lock(`${tenant}/${fileHash}`);
    const state = sql`status, mime_type, deliverable, source_id IS NOT NULL, trashed_at IS NOT NULL, NOT ${unexpired}`;
    return tx.rows<HashMatch>(sql`
      SELECT id, user_id, status, mime_type, deliverable, source_id IS NOT NULL AS is_from_source, trashed_at IS NOT NULL AS is_trashed, NOT ${unexpired} AS is_expired
      FROM asset WHERE file_hash = ${fileHash} AND id = ANY (ARRAY(
        SELECT (array_agg(id ORDER BY created_at))[1] FROM asset WHERE tenant_id = ${tenant} AND file_hash = ${fileHash} GROUP BY user_id = ${owner}, ${state}))
      ORDER BY created_at FOR NO KEY UPDATE`);
  }

  /** It has no stages or text yet. */
  insert(tx: Transaction, tenant: TenantId, asset: NewAsset): Promise<Asset> {
    return tx.one<Asset>(sql`
      INSERT INTO asset ${insertion({ ...asset, tenantId: tenant })}
      RETURNING *, '{}'::json AS stages, NULL AS pages, NULL AS scanned_pages, NULL AS transcript`);
  }

  update(tx: Transaction, tenant: TenantId, id: string, changes: AssetChanges): Promise<Asset> {
    return this.write(tx, tenant, id, changes, whole);
  }

  /** As `update`, for a locked asset whose stages the caller has. Nothing is read back, and a row that would not change is left alone. */
  async save(
    tx: Transaction,
    asset: Asset,
    changes: AssetChanges,
    stages: Record<string, StageSummary>,
  ): Promise<Asset> {
    const given = Object.entries<unknown>(changes).filter(([, value]) => value !== undefined);
    const differing: AssetChanges = Object.fromEntries(
      given.filter(([name, value]) => value !== asset[name as keyof Asset]),
    );
    const written =
      Object.keys(differing).length > 0
        ? await this.write<object>(tx, asset.tenantId, asset.id, differing, sql`updated_at`)
        : {};
    return { ...asset, ...differing, ...written, stages };
  }

  /** Drops the text and the other uploaders of a locked asset's file. */
  async forgetFile(tx: Transaction, id: string): Promise<void> {
    await tx.rows(sql`DELETE FROM asset_text WHERE asset_id = ${id}`);
    await tx.rows(sql`DELETE FROM asset_uploader WHERE asset_id = ${id}`);
  }

  /** For each of these assets that others have uploaded too, takes the first of them off its list, with what they said of the file. */
  takeHeirs(tx: Transaction, ids: string[]): Promise<Heir[]> {
    return tx.rows(sql`
      DELETE FROM asset_uploader WHERE (asset_id, user_id) IN (
        SELECT DISTINCT ON (asset_id) asset_id, user_id FROM asset_uploader WHERE asset_id = ANY (${ids}) ORDER BY asset_id, created_at)
      RETURNING asset_id, user_id, key_id, original_name, tags, metadata`);
  }

  /** For proxies whose objects are lost. Without them, everything starts from the original. */
  async dropProxies(tenant: TenantId, id: string): Promise<void> {
    await this.database.rows(
      sql`UPDATE asset SET picture = picture || '{"proxies":[]}' WHERE tenant_id = ${tenant} AND id = ${id}`,
    );
  }

  /** Changes every asset that has this file, and gives their ids and owners. */
  async updateSharers(
    tx: Transaction,
    tenant: TenantId,
    fileId: string,
    changes: AssetChanges,
  ): Promise<Pick<Asset, 'id' | 'userId'>[]> {
    return tx.rows(
      sql`UPDATE asset SET ${assignments(changes)}, updated_at = clock_timestamp() WHERE tenant_id = ${tenant} AND file_id = ${fileId} RETURNING id, user_id`,
    );
  }

  /** Makes the same change to each, with no regard to their text. Gives their ids and owners. */
  updateMany(
    tx: Transaction,
    tenant: TenantId,
    ids: string[],
    changes: AssetChanges,
  ): Promise<Pick<Asset, 'id' | 'userId'>[]> {
    return tx.rows(
      sql`UPDATE asset SET ${assignments(changes)}, updated_at = clock_timestamp() WHERE tenant_id = ${tenant} AND id = ANY (${ids}) RETURNING id, user_id`,
    );
  }

  usesFile(tenant: TenantId, fileId: string): Promise<boolean> {
    return this.database.exists(sql`SELECT FROM asset WHERE tenant_id = ${tenant} AND file_id = ${fileId} LIMIT 1`);
  }

  usesStream(tenant: TenantId, fileId: string, version: string): Promise<boolean> {
    return this.database.exists(sql`
      SELECT FROM asset WHERE tenant_id = ${tenant} AND file_id = ${fileId} AND hls_stream ->> 'version' = ${version}`);
  }

  idsWhere(tenant: TenantId, where: Sql, limit: number): Promise<string[]> {
    return this.database.column(sql`
      SELECT id FROM asset WHERE tenant_id = ${tenant} AND ${where} LIMIT ${limit}`);
  }

  /** Writes the changes to the tables that hold them, and gives these columns of the asset. */
  private async write<Row>(
    tx: Transaction,
    tenant: TenantId,
    id: string,
    changes: AssetChanges,
    returning: Sql,
  ): Promise<Row> {
    const { pages, scannedPages, transcript, ...own } = changes;
    if (pages || transcript) {
      const long = { pages, scannedPages, transcript: transcript && JSON.stringify(transcript) };
      await tx.rows(sql`
        INSERT INTO asset_text ${insertion({ ...long, assetId: id, tenantId: tenant })} ON CONFLICT (asset_id) DO UPDATE SET ${assignments(long)}`);
    }
    return tx.one<Row>(sql`
      UPDATE asset SET ${assignments({ ...own, updatedAt: sql`clock_timestamp()` })} WHERE tenant_id = ${tenant} AND id = ${id} RETURNING ${returning}`);
  }
}
