import { Injectable } from '@nestjs/common';
import { hasOpenJob, JobRegistry, jobsNamed, Outbox, priorities, WorkerRpc } from '#jobs';
import { Database, log, messageOf, sql, VectorIndex, type TenantId } from '#platform';
import { EmbeddingSpaces, spaceKinds, type SpaceKind } from './embedding-spaces.js';
import { changeProgress, lacking } from './migration-progress.js';

const batchSize = 2000;
/** Longer than any replica remembers the old model, or takes over a search with it. */
const graceMs = 15_000;
const maxFailedShare = 0.01;
const retryMs = 30_000;

/** The job that gives one asset its vectors in the new model. */
const jobs = {
  picture: { name: 'vectors.migrate' },
  passage: { name: 'passages.migrate' },
} as const;

/** When a setting names another model: builds its index beside the old one, switches, and drops the old. */
@Injectable()
export class EmbeddingMigration {
  private nextTrial = 0;

  constructor(
    private readonly database: Database,
    private readonly spaces: EmbeddingSpaces,
    private readonly index: VectorIndex,
    private readonly outbox: Outbox,
    private readonly rpc: WorkerRpc,
    handlers: JobRegistry,
  ) {
    handlers.onSchedule('vectors.change', 4, async () => {
      for (const kind of spaceKinds) await this.step(kind);
    });
  }

  private async step(kind: SpaceKind): Promise<void> {
    const { active, building, retired, changedAt } = await this.spaces.state(kind);
    const wanted = this.spaces.wanted(kind) ?? active;
    if (retired) {
      // Some were embedded with the old model during the switch.
      if (!(await this.fill(kind, retired, active)) || Date.now() - changedAt.getTime() < graceMs) return;
      await this.index.drop(retired);
      const someRows = sql`ARRAY(SELECT id FROM asset_vector WHERE model = ${retired} LIMIT 10000)`;
      while (await this.database.exists(sql`DELETE FROM asset_vector WHERE id = ANY (${someRows}) RETURNING id`))
        continue;
      return this.spaces.change(kind, { active, building: null, retired: null });
    }
    if (building && building !== wanted) return this.spaces.change(kind, { active, building: null, retired: building });
    if (wanted === active) return;
    if (!building) {
      if (kind === 'picture' || (await this.canRun(wanted)))
        await this.spaces.change(kind, { active, building: wanted, retired: null });
      return;
    }
    if (!(await this.fill(kind, active, building))) return;
    const { done, total } = await changeProgress(this.database, active, building);
    if (total - done > maxFailedShare * total)
      throw new Error(`${total - done} of ${total} assets could not be embedded with ${building}, so ${active} stays`);
    log.info(`Search now uses ${building}`);
    await this.spaces.change(kind, { active: building, building: null, retired: active });
  }

  /** The default passage model can change with a release, in a deployment that cannot download the new one. */
  private async canRun(model: string): Promise<boolean> {
    if (Date.now() < this.nextTrial) return false;
    try {
      await this.rpc.ask('query', 'query.encode', { model, text: 'a test', kind: 'passage' });
      return true;
    } catch (error) {
      this.nextTrial = Date.now() + retryMs;
      log.warn(`Passages keep their model until ${model} can run: ${messageOf(error)}`);
      return false;
    }
  }

  /** Writes the next jobs once the last have ended. True when there is none left to write. */
  private async fill(kind: SpaceKind, from: string, to: string): Promise<boolean> {
    const job = jobs[kind];
    if ((await hasOpenJob(this.database, job.name)) || (await hasOpenJob(this.database, 'vectors.add'))) return false;
    const assets = await this.database.rows<{ tenantId: TenantId; assetId: string }>(sql`
      SELECT tenant_id, asset_id ${lacking(from, to)}
        AND asset_id::text NOT IN (SELECT payload ->> 'assetId' FROM ${jobsNamed(job.name)} WHERE payload ->> 'to' = ${to}) LIMIT ${batchSize}`);
    for (const { tenantId, assetId } of assets) {
      const next = { ...job, payload: { assetId, from, to }, rank: { priority: priorities.background } };
      await this.database.transaction((tx) => this.outbox.add(tx, tenantId, next));
    }
    return assets.length === 0;
  }
}
