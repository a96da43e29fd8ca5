import { Injectable } from '@nestjs/common';
import { AssetRecords, Assets, fileKeys, type Asset } from '#assets';
import { ladderFor } from '#av';
import {
  assertHasFile,
  MakerRunner,
  type Failure,
  type Made,
  type Maker,
  type MakerContext,
  type Order,
} from '#derived';
import { JobStatuses, Outbox } from '#jobs';
import { BadInput, Database, type Transaction } from '#platform';
import { VideoEncoder } from '#previews/worker';
import { streamUsage } from './streams.js';

/** An asset's own stream. Each version has a folder of its own, so the old stream plays on while a new one is made. */
@Injectable()
export class StreamMaker implements Maker {
  constructor(
    private readonly database: Database,
    private readonly assets: Assets,
    private readonly records: AssetRecords,
    private readonly encoder: VideoEncoder,
    private readonly statuses: JobStatuses,
    private readonly outbox: Outbox,
    runner: MakerRunner,
  ) {
    runner.register('stream', this);
  }

  async make(context: MakerContext<unknown>): Promise<Made> {
    const { tenant, asset, digest: version, taskId, signal } = context;
    const video = asset.media?.video;
    if (!video) throw new BadInput('The file has no video');
    if (taskId) await this.statuses.mark(this.database, tenant, taskId, 'active');
    await this.encoder.encode(asset, { format: 'm3u8' }, fileKeys(asset).stream(version), signal);
    const renditions = ladderFor(video).map(({ width, height }) => ({ width, height }));
    return { usage: [streamUsage(asset, version)], save: (tx) => this.publish(tx, context, { version, renditions }) };
  }

  async fail(tx: Transaction, { tenant, assetId, fileId, taskId }: Order, { error }: Failure): Promise<void> {
    const asset = await this.assets.lock(tx, tenant, assetId);
    if (asset?.fileId === fileId && !asset.hlsStream)
      await this.assets.update(tx, tenant, assetId, { metadata: { ...asset.metadata, hls_status: 'failed' } });
    if (taskId) await this.statuses.mark(tx, tenant, taskId, 'failed', { assetId, error });
  }

  private async publish(tx: Transaction, order: Order, hlsStream: Asset['hlsStream']): Promise<void> {
    const { tenant, assetId, fileId, taskId } = order;
    const asset = assertHasFile(await this.assets.lock(tx, tenant, assetId), order);
    if (asset.hlsStream) {
      const payload = { fileId, version: asset.hlsStream.version };
      await this.outbox.add(tx, tenant, { queue: 'housekeeping', name: 'hls.remove', payload });
    }
    const metadata = { ...asset.metadata, hls_status: 'ready' };
    const changed = await this.assets.update(tx, tenant, assetId, { hlsStream, metadata });
    if (taskId)
      await this.statuses.mark(tx, tenant, taskId, 'completed', { assetId, ...this.records.streamOf(changed) });
  }
}
