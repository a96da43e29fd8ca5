import { Injectable } from '@nestjs/common';
import { openJobs } from '#jobs';
import {
  assertNoBackup,
  Database,
  log,
  ObjectStore,
  sql,
  Unavailable,
  type Sql,
  type TenantId,
  type Transaction,
} from '#platform';
import { fileKeys } from './object-keys.js';

const isUsed = (fileId: Sql | string): Sql =>
  sql`(EXISTS (SELECT FROM asset WHERE file_id = ${fileId}) OR EXISTS (SELECT FROM asset_version WHERE file_id = ${fileId}))`;

/**
 * The life of the objects behind assets. A file's row is written before its first byte, with a time to discard it, so
 * no crash can leave an object that nothing knows of.
 */
@Injectable()
export class StoredFiles {
  constructor(
    private readonly database: Database,
    private readonly objects: ObjectStore,
  ) {}

  /** A new file id. Unless it is kept within a day, whatever was stored under it goes. */
  reserve(tenant: TenantId): Promise<string> {
    return this.database.value(sql`
      INSERT INTO stored_file (tenant_id, discard_at) VALUES (${tenant}, now() + interval '24 hours') RETURNING id`);
  }

  async keep(tx: Transaction, tenant: TenantId, fileId: string): Promise<void> {
    const kept = await tx.row(sql`
      UPDATE stored_file SET discard_at = NULL WHERE tenant_id = ${tenant} AND id = ${fileId} AND discard_at > now() RETURNING id`);
    if (!kept) throw new Unavailable('The upload took more than 24 hours and was discarded. Send it again');
  }

  /** Removes a file that no asset uses. If that fails, `collect` does it later. */
  async discard(tenant: TenantId, fileId: string): Promise<void> {
    try {
      const unused = await this.database.row(sql`
        UPDATE stored_file SET discard_at = now()
        WHERE tenant_id = ${tenant} AND id = ${fileId} AND discard_at IS NOT NULL RETURNING id`);
      if (unused) await this.destroy(tenant, fileId);
    } catch (error) {
      log.warn({ fileId, err: error }, 'an unused file is left for later');
    }
  }

  /** A file with nothing in it, for an asset whose bytes are still to come. */
  placeholder(tx: Transaction, tenant: TenantId, isLinked = false): Promise<string> {
    return tx.value(sql`
      INSERT INTO stored_file (tenant_id, is_linked) VALUES (${tenant}, ${isLinked}) RETURNING id`);
  }

  /** Says whether its original is in a source, and not in our store. */
  async markLinked(tx: Transaction, fileId: string, isLinked: boolean): Promise<void> {
    await tx.rows(sql`UPDATE stored_file SET is_linked = ${isLinked} WHERE id = ${fileId}`);
  }

  /**
   * Removes a file that was kept, unless an asset or a version still uses it. Only from one of those can another come to
   * use it, so a file that is unused stays unused.
   */
  async release(tenant: TenantId, fileId: string): Promise<void> {
    if (await this.database.row(sql`SELECT WHERE ${isUsed(fileId)}`)) return;
    // From here on the edge stores no render under it.
    await this.database.rows(sql`UPDATE stored_file SET discard_at = now() WHERE id = ${fileId}`);
    await this.destroy(tenant, fileId);
  }

  /** Of any tenant: the files that are kept, though no asset has them and no job is about to release them. */
  unused(): Promise<{ id: string; tenantId: TenantId }[]> {
    return this.database.rows(sql`
      SELECT id, tenant_id FROM stored_file file WHERE discard_at IS NULL AND NOT ${isUsed(sql`file.id`)}
        AND id::text NOT IN (SELECT jsonb_array_elements_text(payload -> 'fileIds') FROM ${openJobs} WHERE name = 'files.release')`);
  }

  /** Removes the files, of any tenant, whose time has come. */
  async collect(): Promise<void> {
    const due = await this.database.rows<{ id: string; tenantId: TenantId }>(sql`
      SELECT id, tenant_id FROM stored_file WHERE discard_at <= now() ORDER BY discard_at LIMIT 1000`);
    for (const { id, tenantId } of due) await this.destroy(tenantId, id);

    const removed = await this.database.rows<{ fileId: string; tenantId: TenantId }>(sql`
      SELECT id AS file_id, tenant_id FROM removed_file WHERE sweep_at <= now() LIMIT 5000`);
    for (const file of removed) {
      await this.objects.removeUnder(fileKeys(file).prefix);
      await this.database.rows(sql`DELETE FROM removed_file WHERE id = ${file.fileId}`);
    }
  }

  /** A writer that was cut off or frozen may still add an object, so the place is swept once more, an hour later. */
  private async destroy(tenantId: TenantId, fileId: string): Promise<void> {
    const keys = fileKeys({ tenantId, fileId });
    await assertNoBackup(this.database);
    await this.objects.abandonWrite(keys.original);
    await this.objects.removeUnder(keys.prefix);
    await this.database.rows(sql`
      WITH gone AS (DELETE FROM stored_file WHERE id = ${fileId})
      INSERT INTO removed_file VALUES (${fileId}, ${tenantId}, now() + interval '1 hour') ON CONFLICT DO NOTHING`);
  }
}
