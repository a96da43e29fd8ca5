import { Injectable } from '@nestjs/common';
import { Assets, StageRepository } from '#assets';
import { Outbox, type JobContext } from '#jobs';
import { VectorRepository, type Place } from '#vectors';
import type { StageName } from '../pipeline/steps.js';

/** Gives an asset its vectors in a new model, beside those that it has. It is not charged. */
@Injectable()
export class MigratedVectors {
  constructor(
    private readonly assets: Assets,
    private readonly vectors: VectorRepository,
    private readonly stages: StageRepository,
    private readonly outbox: Outbox,
  ) {}

  save(
    { tenant, payload: { assetId, from, to }, commit }: JobContext<'vectors.migrate' | 'passages.migrate'>,
    stage: StageName,
    /** The file that the vectors are of. */
    fileId: string | undefined,
    moments?: { vector: Float32Array; place?: Place }[],
  ): Promise<void> {
    return commit(async (tx) => {
      const asset = await this.assets.lock(tx, tenant, assetId);
      if (!moments || !asset || asset.fileId !== fileId) return;
      await this.vectors.save(tx, tenant, to, assetId, moments);
      if (asset.embeddingModel === from) await this.assets.update(tx, tenant, assetId, { embeddingModel: to });
      await this.stages.setModel(tx, assetId, stage, to);
      await this.outbox.add(tx, tenant, { name: 'vectors.add', payload: { assetId } });
    });
  }
}
