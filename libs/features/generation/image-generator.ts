import { hash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { AssetRecords, Assets, fileKeys, ingestConfigSchema, StoredFiles } from '#assets';
import { Ledger, pictureUsage } from '#billing';
import { framedReply } from '#imaging';
import { PipelineService } from '#ingest';
import { JobRegistry, JobStatuses, type JobContext } from '#jobs';
import { Database, ObjectStore, PaymentRequired, type Transaction } from '#platform';
import { chargeOf, Generations } from './generations.js';
import { ImageProvider } from './provider/provider.js';
import { exactSize } from './sizes.js';

type Job = JobContext<'generation.create'>;

function nameFor(prompt: string): string {
  const words = prompt.match(/[\p{L}\p{M}\p{N}]{1,24}/gu) ?? ['generated'];
  return `${words.slice(0, 8).join('-')}.png`;
}

/** Makes an asset from a description. */
@Injectable()
export class ImageGenerator {
  constructor(
    private readonly database: Database,
    private readonly objects: ObjectStore,
    private readonly assets: Assets,
    private readonly records: AssetRecords,
    private readonly files: StoredFiles,
    private readonly provider: ImageProvider,
    private readonly ledger: Ledger,
    private readonly statuses: JobStatuses,
    private readonly pipeline: PipelineService,
    generations: Generations,
    handlers: JobRegistry,
  ) {
    handlers.onJob('generation.create', {
      run: (job) => this.run(job),
      giveUp: (tx, { tenant, payload }, error, status) =>
        generations.fail(tx, tenant, payload.taskId, { status, error }),
    });
  }

  private async run(job: Job): Promise<void> {
    const { tenant, signal, payload } = job;
    const { taskId, prompt, quality: tier } = payload;
    if (!(await this.statuses.mark(this.database, tenant, taskId, 'active'))) return;
    const wanted = exactSize(payload.aspect_ratio, tier);
    const reply = await this.provider.generate({ prompt, tier, size: this.provider.sizeFor(wanted, tier), signal });
    const bytes = await framedReply(reply, wanted);

    const fileId = await this.files.reserve(tenant);
    try {
      await this.objects.put(fileKeys({ tenantId: tenant, fileId }).original, bytes);
      await job.commit((tx) => this.admit(tx, job, fileId, bytes));
    } finally {
      // Does nothing once an asset has the file.
      await this.files.discard(tenant, fileId);
    }
  }

  /** It is never deduplicated: whoever has paid for a picture gets an asset of their own. */
  private async admit(tx: Transaction, { tenant, payload }: Job, fileId: string, bytes: Buffer): Promise<void> {
    const { taskId, prompt, quality, tags, userId, keyId, keyName: apiKeyName } = payload;
    // Also holds back a request that is about to call it off.
    if (!(await this.statuses.mark(tx, tenant, taskId, 'active'))) return;
    await this.files.keep(tx, tenant, fileId);
    const file = { fileId, fileHash: hash('sha256', bytes), size: bytes.length, mimeType: 'image/png' };
    const metadata = { uploadSource: 'generated', apiKeyName, prompt };
    const given = {
      userId,
      keyId,
      tags,
      metadata,
      originalName: nameFor(prompt),
      config: ingestConfigSchema.parse({}),
    };
    const asset = await this.assets.insert(tx, tenant, { ...file, ...given, status: 'queued' });

    const payer = { tenant, userId };
    await this.ledger.release(tx, chargeOf(taskId), 'mimi_job');
    await this.ledger.settle(tx, payer, pictureUsage(quality, chargeOf(taskId)));
    await this.pipeline.start(tx, asset).catch(async (error: unknown) => {
      if (!(error instanceof PaymentRequired)) throw error;
      // The picture fitted under the limit and its analysis does not.
      const config = { ...asset.config, auto_tag: false, auto_summarize: false, vectorize: false };
      await this.pipeline.start(tx, await this.assets.update(tx, tenant, asset.id, { config }));
    });
    const { id } = asset;
    await this.statuses.mark(tx, tenant, taskId, 'completed', { assetId: id, url: this.records.deliveryUrl(id) });
  }
}
