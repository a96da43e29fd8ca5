import { Injectable } from '@nestjs/common';
import { Assets, blockedStatuses, isPending, StageRepository } from '#assets';
import { JobRegistry, Outbox, priorities, type JobContext } from '#jobs';
import { Database, Settings, sql, type TenantId } from '#platform';
import { EmbeddingSpaces } from '#vectors';
import { outdatedStages } from './outdated.js';
import { PipelineService } from './pipeline.service.js';
import { stageNames, withDependents } from './steps.js';

const batchSize = 100;

/** The jobs that put an asset back into the pipeline. */
@Injectable()
export class PipelineMaintenance {
  constructor(
    private readonly settings: Settings,
    private readonly database: Database,
    private readonly assets: Assets,
    private readonly stages: StageRepository,
    private readonly service: PipelineService,
    private readonly outbox: Outbox,
    private readonly spaces: EmbeddingSpaces,
    registry: JobRegistry,
  ) {
    registry.onJob('asset.resume', { run: (job) => this.resume(job) });
    registry.onJob('assets.reprocess', { run: (job) => this.reprocess(job) });
  }

  private resume({ tenant, payload, commit }: JobContext<'asset.resume'>): Promise<void> {
    return commit(async (tx) => {
      const asset = await this.assets.lock(tx, tenant, payload.assetId);
      if (!asset || asset.status === 'pending_upload' || blockedStatuses.includes(asset.status)) return;
      await this.service.resume(tx, asset);
    });
  }

  /** Takes one batch of a tenant's assets, and leaves a job for the rest. */
  private async reprocess({ tenant, payload, commit }: JobContext<'assets.reprocess'>): Promise<void> {
    const next = sql`id > ${payload.afterId} AND status IN ('completed', 'failed') AND trashed_at IS NULL ORDER BY id`;
    const ids = await this.assets.idsWhere(tenant, next, batchSize);
    for (const id of ids) await this.reprocessOne(tenant, id, payload);
    const afterId = ids[batchSize - 1];
    const rank = { priority: priorities.background };
    if (afterId)
      await commit((tx) =>
        this.outbox.add(tx, tenant, { name: 'assets.reprocess', payload: { ...payload, afterId }, rank }),
      );
  }

  private async reprocessOne(
    tenant: TenantId,
    id: string,
    { stages: only, force }: JobContext<'assets.reprocess'>['payload'],
  ): Promise<void> {
    const pictures = await this.spaces.pictures();
    const passages = await this.spaces.passages();
    const inUse = Object.assign({}, this.settings, { embeddingModel: pictures.name, passageModel: passages.name });
    await this.database.transaction(async (tx) => {
      const asset = await this.assets.lock(tx, tenant, id);
      if (asset?.status !== 'completed' && asset?.status !== 'failed') return;
      const states = await this.stages.of(tx, asset.id);
      if (Object.values(states).some(isPending)) return;
      // A file that could not be decoded may be of a format that can be now.
      const failed = (['probe', 'proxies'] as const).some((name) => states[name]?.status === 'failed');
      if (asset.status === 'failed') {
        if (failed && !only)
          await this.service.request(tx, asset, { stages: stageNames.slice(stageNames.indexOf('probe')) });
        return;
      }
      const due = force ? stageNames.filter((name) => states[name]?.status === 'done') : outdatedStages(states, inUse);
      const stages = withDependents(due.filter((name) => only?.includes(name) ?? true));
      if (stages.length > 0) await this.service.request(tx, asset, { stages });
    });
  }
}
