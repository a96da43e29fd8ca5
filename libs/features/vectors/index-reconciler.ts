import { Injectable } from '@nestjs/common';
import { hasOpenJob, JobRegistry, Outbox, type JobContext } from '#jobs';
import { Database, log, Settings, VectorIndex } from '#platform';
import { EmbeddingSpaces } from './embedding-spaces.js';
import { finishMove } from './index-move.js';
import { requestRebuild } from './rebuild.js';
import { VectorRepository } from './vector.repository.js';

const rowsPerJob = 500;

/** Keeps Milvus in step with PostgreSQL: vectors that it has lost are copied in again. */
@Injectable()
export class IndexReconciler {
  private readonly flushedAt = new Map<string, number>();

  constructor(
    private readonly database: Database,
    private readonly vectors: VectorRepository,
    spaces: EmbeddingSpaces,
    private readonly index: VectorIndex,
    private readonly outbox: Outbox,
    handlers: JobRegistry,
    settings: Settings,
  ) {
    handlers.onSchedule('vectors.check', 30, async () => {
      await finishMove(database, settings.milvusUrl);
      if (await hasOpenJob(database, 'vectors.rebuild')) return;
      for (const model of await spaces.searched()) await this.check(model);
    });
    handlers.onJob('vectors.rebuild', { run: (job) => this.copy(job) });
  }

  private async check(model: string): Promise<void> {
    // A vector enters Milvus before it is marked, and leaves PostgreSQL before it leaves Milvus. So one that was marked
    // before Milvus counted, and is still stored afterwards, must have been counted, whatever came and went meanwhile.
    const began = await this.vectors.now();
    const marked = await this.vectors.countIndexed(model);
    const held = await this.index.size(model);
    // That exact count reads the whole table, so it is made only where the running total casts doubt.
    const expected = held >= marked ? marked : await this.vectors.countIndexedBy(model, began);
    if (Math.abs(held - (this.flushedAt.get(model) ?? 0)) >= 1000) {
      await this.index.flush(model);
      this.flushedAt.set(model, held);
    }
    if (held >= expected) return;
    log.warn({ expected, held }, 'Milvus has lost vectors, and is being filled again');
    await requestRebuild(this.database, this.vectors, [model]);
  }

  private async copy({ tenant, payload: { model, afterId }, commit }: JobContext<'vectors.rebuild'>): Promise<void> {
    const rows = await this.vectors.after(tenant, model, afterId, rowsPerJob);
    await this.index.add(tenant, model, rows);
    // An asset that was deleted meanwhile has just been put back.
    const kept = new Set((await this.vectors.after(tenant, model, afterId, rowsPerJob)).map(({ assetId }) => assetId));
    const deleted = rows.map(({ assetId }) => assetId).filter((id) => !kept.has(id));
    if (deleted.length > 0) await this.index.remove(tenant, model, deleted);
    const last = rows[rowsPerJob - 1];
    if (last)
      await commit((tx) =>
        this.outbox.add(tx, tenant, { name: 'vectors.rebuild', payload: { model, afterId: last.id } }),
      );
  }
}
