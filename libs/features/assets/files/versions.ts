import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { Database, NotFound, sql, type Session, type TenantId, type Transaction } from '#platform';
import type { Asset } from '../asset.js';

export const versionsSchema = z.object({
  versions: z
    .array(z.object({ version: z.int(), size: z.int(), mimeType: z.string(), replacedAt: z.iso.datetime() }))
    .describe('The files that it had before its present one, the latest first.'),
});
export type VersionList = z.output<typeof versionsSchema>;

export type EarlierFile = Pick<Asset, 'fileId' | 'size' | 'mimeType' | 'originalName'> & { fileHash: string };

/** The files that assets had before they were replaced. `Erasure` removes them. */
@Injectable()
export class Versions {
  constructor(private readonly database: Database) {}

  /** Keeps the file of a locked asset that is about to get another. Gives false if we have none of its bytes to keep. */
  keep(tx: Transaction, assetId: string): Promise<boolean> {
    return tx.exists(sql`
      INSERT INTO asset_version (asset_id, version, tenant_id, file_id, file_hash, size, mime_type, original_name)
      SELECT asset.id, version, asset.tenant_id, file_id, file_hash, size, mime_type, original_name
      FROM asset JOIN stored_file ON stored_file.id = file_id WHERE asset.id = ${assetId} AND file_hash IS NOT NULL AND NOT is_linked
      RETURNING version`);
  }

  async list(tenant: TenantId, assetId: string): Promise<VersionList> {
    const versions = await this.database.rows<VersionList['versions'][number]>(sql`
      SELECT version, size, mime_type, replaced_at FROM asset_version WHERE tenant_id = ${tenant} AND asset_id = ${assetId} ORDER BY version DESC`);
    return { versions };
  }

  /** In a transaction, the version is also kept until that ends. */
  async get(
    tenant: TenantId,
    assetId: string,
    version: number,
    session: Session = this.database,
  ): Promise<EarlierFile> {
    const found = await session.row<EarlierFile>(sql`
      SELECT file_id, file_hash, size, mime_type, original_name FROM asset_version
      WHERE tenant_id = ${tenant} AND asset_id = ${assetId} AND version = ${version} FOR KEY SHARE`);
    if (!found) throw new NotFound(`This asset has no earlier version ${version}`);
    return found;
  }
}
