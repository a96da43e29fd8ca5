import { Injectable } from '@nestjs/common';
import { Outbox } from '#jobs';
import { Database, Settings, sql, type Sql, type TenantId, type Transaction } from '#platform';
import type { Actor } from '#tenants';
import type { Asset } from '../asset.js';
import { Assets } from '../assets.repository.js';
import { AssetHistory } from './asset-history.js';

type Traces = Pick<Asset, 'id' | 'fileId'>;

const batchSize = 500;

/** Permanent deletion. The rows go at once, and jobs written with them remove what lies in other stores. */
@Injectable()
export class Erasure {
  constructor(
    private readonly settings: Settings,
    private readonly database: Database,
    private readonly assets: Assets,
    private readonly outbox: Outbox,
    private readonly history: AssetHistory,
  ) {}

  /** Gives the number that there were. */
  erase(actor: Actor, ids: string[], onlyTrashed = false): Promise<number> {
    const which = sql`tenant_id = ${actor.tenant} AND id = ANY (${ids}) AND (trashed_at IS NOT NULL OR ${!onlyTrashed})`;
    return this.eraseWhere(which, ids.length, actor);
  }

  /** With no event and no audit entry, which would themselves be traces. */
  async eraseUntold(tx: Transaction, tenant: TenantId, ids: string[]): Promise<void> {
    const gone = await tx.rows<Traces>(
      sql`DELETE FROM asset WHERE tenant_id = ${tenant} AND id = ANY (${ids}) RETURNING id, file_id`,
    );
    if (gone.length > 0) await this.sweep(tx, tenant, gone);
  }

  eraseExpired(): Promise<void> {
    return this.eraseAll(sql`expires_at <= now()`);
  }

  /** A replaced file is kept for as long as a trashed one. */
  async purgeTrash(): Promise<void> {
    const oldest = sql`now() - make_interval(days => ${this.settings.trashDays})`;
    await this.eraseAll(sql`trashed_at < ${oldest}`);
    while ((await this.eraseVersions(sql`replaced_at < ${oldest}`)) === batchSize) continue;
  }

  eraseAbandoned(): Promise<void> {
    return this.eraseAll(sql`status = 'pending_upload' AND updated_at < now() - interval '24 hours'`);
  }

  /** Removes the objects and vectors of assets whose rows are gone. It is safe to repeat. */
  async sweep(tx: Transaction, tenant: TenantId, gone: Traces[]): Promise<void> {
    const assetIds = gone.map(({ id }) => id);
    const earlier = await tx.column<string>(
      sql`DELETE FROM asset_version WHERE asset_id = ANY (${assetIds}) RETURNING file_id`,
    );
    await this.releaseFiles(tx, tenant, [...gone.map(({ fileId }) => fileId), ...earlier]);
    await this.removeVectors(tx, tenant, assetIds);
    await this.purgeCopies(tx, tenant, assetIds);
  }

  removeVectors(tx: Transaction, tenant: TenantId, assetIds: string[]): Promise<void> {
    return this.outbox.add(tx, tenant, { name: 'vectors.remove', payload: { assetIds } });
  }

  /** Each goes after the commit, if no asset uses it then. */
  releaseFiles(tx: Transaction, tenant: TenantId, fileIds: string[], delaySeconds?: number): Promise<void> {
    const units = fileIds.length;
    return this.outbox.add(tx, tenant, { name: 'files.release', payload: { fileIds }, units, delaySeconds });
  }

  /** A verdict is on the file, so it blocks every asset that shares the file, whatever checks that asset asked for. Gives those assets. */
  async blockFile(
    tx: Transaction,
    { tenantId, fileId }: Asset,
    status: 'infected' | 'rejected',
  ): Promise<Pick<Asset, 'id' | 'userId'>[]> {
    const sharers = await this.assets.updateSharers(tx, tenantId, fileId, { status });
    const ids = sharers.map(({ id }) => id);
    await this.purgeCopies(tx, tenantId, ids);
    return sharers;
  }

  /** Has a CDN drop its copies of these assets' renders. */
  async purgeCopies(tx: Transaction, tenant: TenantId, assetIds: string[]): Promise<void> {
    if (assetIds.length === 0) return;
    const tags = assetIds.map((id) => `asset-${id}`);
    await this.outbox.add(tx, tenant, { name: 'cdn.purge', payload: { tags } });
  }

  private async eraseAll(due: Sql): Promise<void> {
    while ((await this.eraseWhere(due, batchSize)) === batchSize) continue;
  }

  private eraseVersions(due: Sql): Promise<number> {
    return this.database.transaction(async (tx) => {
      const gone = await tx.rows<Pick<Asset, 'tenantId' | 'fileId'>>(sql`
        DELETE FROM asset_version WHERE (asset_id, version) IN (SELECT asset_id, version FROM asset_version WHERE ${due} LIMIT ${batchSize})
        RETURNING tenant_id, file_id`);
      for (const [tenant, versions] of Map.groupBy(gone, ({ tenantId }) => tenantId))
        await this.releaseFiles(
          tx,
          tenant,
          versions.map(({ fileId }) => fileId),
        );
      return gone.length;
    });
  }

  private eraseWhere(condition: Sql, limit: number, actor?: Actor): Promise<number> {
    return this.database.transaction(async (tx) => {
      // Locking checks the condition again, so an asset that is restored at this moment stays.
      const gone = await tx.rows<Traces & Pick<Asset, 'tenantId' | 'userId'>>(sql`
        DELETE FROM asset WHERE id = ANY (ARRAY(SELECT id FROM asset WHERE ${condition} LIMIT ${limit} FOR UPDATE))
        RETURNING id, tenant_id, user_id, file_id`);
      for (const [tenant, assets] of Map.groupBy(gone, ({ tenantId }) => tenantId)) {
        for (let start = 0; start < assets.length; start += batchSize)
          await this.sweep(tx, tenant, assets.slice(start, start + batchSize));
        await this.history.record(tx, actor ?? { tenant, userId: 'system' }, 'deleted', assets);
      }
      return gone.length;
    });
  }
}
