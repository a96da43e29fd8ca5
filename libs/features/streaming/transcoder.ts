import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { AssetRecords, Assets, Erasure, fileKeys, type Asset, type AssetChanges } from '#assets';
import { ladderFor } from '#av';
import { Ledger, type Usage } from '#billing';
import { JobRegistry, JobStatuses, Outbox, type JobContext } from '#jobs';
import { assertNoBackup, BadInput, Database, ObjectStore, type Transaction } from '#platform';
import { VideoEncoder } from '#previews/worker';

type Job = JobContext<'hls.transcode'>;

/** Makes streams: for the ingest stage, and for jobs of their own. */
@Injectable()
export class Transcoder {
  constructor(
    private readonly database: Database,
    objects: ObjectStore,
    private readonly assets: Assets,
    private readonly records: AssetRecords,
    private readonly encoder: VideoEncoder,
    private readonly erasure: Erasure,
    private readonly ledger: Ledger,
    private readonly statuses: JobStatuses,
    private readonly outbox: Outbox,
    handlers: JobRegistry,
  ) {
    handlers.onJob('hls.transcode', {
      run: (job) => this.run(job),
      giveUp: (tx, job, reason) => this.fail(tx, job, reason),
    });
    handlers.onJob('hls.remove', {
      run: async ({ tenant, payload: { fileId, version } }) => {
        await assertNoBackup(database);
        if (!(await assets.usesStream(tenant, fileId, version)))
          await objects.removeUnder(fileKeys({ tenantId: tenant, fileId }).stream(version));
      },
    });
  }

  /** Gives its price, and what is left to do in the transaction that records it. Each try writes a folder of its own, so the old stream plays on. */
  async transcode(
    asset: Asset,
    signal: AbortSignal,
  ): Promise<{ usage: Usage; save: (tx: Transaction, asset: Asset) => Promise<AssetChanges> }> {
    const { video, duration = 0 } = asset.media ?? {};
    if (!video) throw new BadInput('The file has no video');
    const version = randomUUID();
    await this.encoder.encode(asset, { format: 'm3u8' }, fileKeys(asset).stream(version), signal);
    const save = async (
      tx: Transaction,
      { tenantId: tenant, fileId, hlsStream: old, metadata }: Asset,
    ): Promise<AssetChanges> => {
      if (old)
        await this.outbox.add(tx, tenant, {
          queue: 'housekeeping',
          name: 'hls.remove',
          payload: { fileId, version: old.version },
        });
      return {
        hlsStream: { version, renditions: ladderFor(video).map(({ width, height }) => ({ width, height })) },
        metadata: { ...metadata, hls_status: 'ready' },
      };
    };
    return { usage: { type: 'hls_transcode', quantity: duration / 60, once: version }, save };
  }

  private async run(job: Job): Promise<void> {
    const {
      tenant,
      payload: { assetId, taskId },
    } = job;
    const asset = await this.assets.find(tenant, assetId);
    await this.statuses.mark(this.database, tenant, taskId, 'active');
    const made = asset && (await this.transcode(asset, job.signal));
    await job.commit(async (tx) => {
      const current = await this.assets.lock(tx, tenant, assetId);
      if (!made || !current) return this.fail(tx, job, 'The asset was deleted');
      if (current.fileId !== asset.fileId) return this.fail(tx, job, 'The file was replaced');
      await this.ledger.release(tx, assetId, 'hls_transcode');
      await this.ledger.settle(tx, { tenant, userId: current.userId }, made.usage);
      const changed = await this.assets.update(tx, tenant, assetId, await made.save(tx, current));
      await this.statuses.mark(tx, tenant, taskId, 'completed', { assetId, ...this.records.streamOf(changed) });
    });
  }

  private async fail(
    tx: Transaction,
    { tenant, payload: { assetId, fileId, taskId } }: Pick<Job, 'tenant' | 'payload'>,
    error: string,
  ): Promise<void> {
    const asset = await this.assets.lock(tx, tenant, assetId);
    if (asset?.fileId !== fileId) await this.erasure.releaseFiles(tx, tenant, [fileId]);
    else if (!asset.hlsStream)
      await this.assets.update(tx, tenant, assetId, { metadata: { ...asset.metadata, hls_status: 'failed' } });
    await this.ledger.release(tx, assetId, 'hls_transcode');
    await this.statuses.mark(tx, tenant, taskId, 'failed', { assetId, error });
  }
}
