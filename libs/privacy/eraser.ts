import { Injectable } from '@nestjs/common';
import { Assets, Erasure, uncorrected, type Asset } from '#assets';
import { meteringSeconds } from '#billing';
import { JobRegistry, Outbox, type JobContext } from '#jobs';
import { PipelineService } from '#pipeline';
import { assertNoBackup, Database, ObjectStore, sql, type Sql, type TenantId, type Transaction } from '#platform';
import { StagedUploads } from '#upload/worker';
import { tracesOfAssets, tracesOfTenant, tracesOfUser } from './traces.js';

const batchSize = 500;
/** What was under way, such as an upload or the metering of a download, has been written by then. */
const lastPassSeconds = meteringSeconds + 5;

type Heir = Pick<Asset, 'userId' | 'keyId' | 'originalName' | 'tags' | 'metadata'> & { assetId: string };

/** Erases an end user or a tenant: a batch of assets in each job, then every other trace, and a little later all of it again. */
@Injectable()
export class Eraser {
  constructor(
    private readonly database: Database,
    private readonly objects: ObjectStore,
    private readonly assets: Assets,
    private readonly erasure: Erasure,
    private readonly pipeline: PipelineService,
    private readonly staged: StagedUploads,
    private readonly outbox: Outbox,
    handlers: JobRegistry,
  ) {
    handlers.onJob('user.erase', { run: (job) => this.eraseUser(job) });
    handlers.onJob('tenant.erase', { run: (job) => this.eraseTenant(job) });
  }

  private async eraseUser({ tenant, payload: { userId, isLast }, commit }: JobContext<'user.erase'>): Promise<void> {
    const theirs = sql`user_id = ${userId}`;
    await this.dropUploads(tenant, theirs);
    await commit(async (tx) => {
      const ids = await this.lockBatch(tx, tenant, theirs);
      for (const statement of tracesOfAssets(tenant, ids)) await tx.rows(statement);
      const kept = await this.passOn(tx, tenant, ids);
      await this.erasure.eraseUntold(
        tx,
        tenant,
        ids.filter((id) => !kept.includes(id)),
      );
      const isDone = ids.length < batchSize;
      if (isDone) for (const statement of tracesOfUser(tenant, userId)) await tx.rows(statement);
      if (!(isDone && isLast))
        await this.outbox.add(tx, tenant, { name: 'user.erase', ...next({ userId, isLast }, isDone) });
    });
  }

  private async eraseTenant({ tenant, payload: { isLast }, commit }: JobContext<'tenant.erase'>): Promise<void> {
    await this.dropUploads(tenant, sql`true`);
    await this.objects.removeUnder(`fetched/${tenant}/`);
    await commit(async (tx) => {
      const ids = await this.lockBatch(tx, tenant, sql`true`);
      await this.erasure.eraseUntold(tx, tenant, ids);
      const isDone = ids.length < batchSize;
      if (isDone) for (const statement of tracesOfTenant(tenant)) await tx.rows(statement);
      if (!(isDone && isLast)) await this.outbox.add(tx, tenant, { name: 'tenant.erase', ...next({ isLast }, isDone) });
    });
  }

  private async lockBatch(tx: Transaction, tenant: TenantId, which: Sql): Promise<string[]> {
    const rows = await tx.rows<{ id: string }>(
      sql`SELECT id FROM asset WHERE tenant_id = ${tenant} AND ${which} LIMIT ${batchSize} FOR UPDATE`,
    );
    return rows.map(({ id }) => id);
  }

  /** An asset that someone else uploaded too becomes theirs, as they described it. Gives the ids of those. */
  private async passOn(tx: Transaction, tenant: TenantId, ids: string[]): Promise<string[]> {
    const heirs = await tx.rows<Heir>(sql`
      DELETE FROM asset_uploader WHERE (asset_id, user_id) IN (
        SELECT DISTINCT ON (asset_id) asset_id, user_id FROM asset_uploader WHERE asset_id = ANY (${ids}) ORDER BY asset_id, created_at)
      RETURNING asset_id, user_id, key_id, original_name, tags, metadata`);
    for (const { assetId, ...theirs } of heirs) {
      const ai = sql`CASE WHEN ai ? 'faces' THEN jsonb_set(ai, '{faces}', (
        SELECT coalesce(jsonb_agg(face || '{"name": null}'), '[]') FROM jsonb_array_elements(ai -> 'faces') AS face)) ELSE ai END`;
      const asset = await this.assets.update(tx, tenant, assetId, { ...theirs, title: null });
      if (asset.corrections)
        await this.pipeline.request(tx, asset, { stages: ['exif', 'locate'], changes: uncorrected });
      await tx.rows(sql`UPDATE asset SET ai = ${ai} WHERE id = ${assetId}`);
      await tx.rows(
        sql`UPDATE face SET name = NULL, named_by_user = false, private_to = '' WHERE asset_id = ${assetId}`,
      );
    }
    return heirs.map(({ assetId }) => assetId);
  }

  private async dropUploads(tenant: TenantId, which: Sql): Promise<void> {
    await assertNoBackup(this.database);
    for (const { key } of await this.database.rows<{ key: string }>(
      sql`SELECT key FROM staged_upload WHERE tenant_id = ${tenant} AND ${which}`,
    ))
      await this.staged.erase(key);
  }
}

function next<Payload extends { isLast?: true }>(
  payload: Payload,
  isDone: boolean,
): { queue: 'housekeeping'; payload: Payload; delaySeconds?: number } {
  return isDone
    ? { queue: 'housekeeping', payload: { ...payload, isLast: true }, delaySeconds: lastPassSeconds }
    : { queue: 'housekeeping', payload };
}
