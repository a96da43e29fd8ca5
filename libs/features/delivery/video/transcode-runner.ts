import { Injectable } from '@nestjs/common';
import { assetNotFound, Assets, Erasure, fileKeys } from '#assets';
import { Ledger, onceAMonth } from '#billing';
import { JobRegistry, type JobContext } from '#jobs';
import { VideoEncoder } from '#previews/worker';
import { StoredTranscodes } from './stored-transcodes.js';

/** Makes the transcodes that URLs have ordered, and charges for them. */
@Injectable()
export class TranscodeRunner {
  constructor(
    private readonly assets: Assets,
    private readonly transcodes: StoredTranscodes,
    private readonly encoder: VideoEncoder,
    private readonly erasure: Erasure,
    private readonly ledger: Ledger,
    handlers: JobRegistry,
  ) {
    handlers.onJob('video.transcode', {
      run: (job) => this.run(job),
      giveUp: async (tx, { tenant, payload: { digest, fileId } }, error, status) => {
        await transcodes.end(tx, digest, { failure: { status, error } });
        await erasure.releaseFiles(tx, tenant, [fileId]);
      },
    });
    handlers.onSchedule('transcodes.evict', 300, () => transcodes.evict());
  }

  private async run({ tenant, payload, signal, commit }: JobContext<'video.transcode'>): Promise<void> {
    const { assetId, fileId, digest } = payload;
    const [asset, order] = [await this.assets.find(tenant, assetId), await this.transcodes.waiting(tenant, digest)];
    if (!order) return;
    const { recipe, marks, anonymous } = order;
    if (asset?.fileId !== fileId)
      return commit((tx) =>
        this.transcodes.end(tx, digest, { failure: { status: 404, error: assetNotFound().message } }),
      );

    const { bytes, minutes } = await this.encoder.encode(
      asset,
      recipe,
      fileKeys(asset).transcode(digest),
      signal,
      marks,
    );
    await commit(async (tx) => {
      const current = await this.assets.lock(tx, tenant, assetId);
      await this.transcodes.end(tx, digest, { size: bytes });
      // The file may have gone before the objects were written.
      if (current?.fileId !== fileId) return this.erasure.releaseFiles(tx, tenant, [fileId]);
      if (recipe.format === 'original') return;
      const payer = { tenant, userId: current.userId, anonymous };
      const once = onceAMonth(digest);
      await this.ledger.settle(tx, payer, { type: 'render', quantity: 1, once });
      if (minutes > 0) await this.ledger.settle(tx, payer, { type: 'hls_transcode', quantity: minutes, once });
    });
  }
}
