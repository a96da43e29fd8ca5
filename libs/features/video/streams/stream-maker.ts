import { hash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { AssetRecords, Assets, type Asset } from '#assets';
import {
  assertHasFile,
  DerivedFiles,
  MakerRunner,
  type Failure,
  type Made,
  type Maker,
  type MakerContext,
  type Order,
} from '#derived';
import { StageExecutor } from '#ingest';
import { JobStatuses, Outbox } from '#jobs';
import { Database, type Transaction } from '#platform';
import { StreamWriter } from './stream-writer.js';
import { streamRecipe, streamUsage } from './streams.js';

/** In the form of a UUID, as every version is. Each try of the stage gets the same one, so the stream is charged once. */
function firstVersionOf({ id, fileId, version }: Asset): string {
  // A file that is restored gets a stream anew.
  return hash('sha256', `${id}/${fileId}${version > 1 ? `/${version}` : ''}`)
    .slice(0, 32)
    .replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
}

/** Makes an asset's own stream, for a request or for the `stream` stage. Each version has a folder of its own, so the old stream plays on while a new one is made. */
@Injectable()
export class StreamMaker implements Maker {
  constructor(
    private readonly database: Database,
    private readonly assets: Assets,
    private readonly records: AssetRecords,
    private readonly writer: StreamWriter,
    private readonly statuses: JobStatuses,
    private readonly outbox: Outbox,
    derived: DerivedFiles,
    runner: MakerRunner,
    stages: StageExecutor,
  ) {
    runner.register('stream', this);
    stages.register('stream', {
      run: async ({ asset, payer, signal }) => {
        await derived.ensure(asset, streamRecipe(asset, firstVersionOf(asset)), payer, signal);
        return {};
      },
    });
  }

  async make(context: MakerContext<unknown>): Promise<Made> {
    const { tenant, asset, digest: version, taskId, signal } = context;
    if (taskId) await this.statuses.mark(this.database, tenant, taskId, 'active');
    const renditions = await this.writer.write(asset, version, signal);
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
      await this.outbox.add(tx, tenant, { name: 'hls.remove', payload });
    }
    const metadata = { ...asset.metadata, hls_status: 'ready' };
    const changed = await this.assets.update(tx, tenant, assetId, { hlsStream, metadata });
    if (taskId)
      await this.statuses.mark(tx, tenant, taskId, 'completed', { assetId, ...this.records.streamOf(changed) });
  }
}
