import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Assets, type Asset } from '#assets';
import { dot, meanDirection } from '#inference/models';
import { JobRegistry, type JobContext } from '#jobs';
import { VectorRepository, type Place } from '#vectors';
import { AssetInputsFactory, type AssetInputs } from '../inputs/asset-inputs.js';
import { ImageEmbedder, smallInputSide, type ImageEncoder } from '../models/image-embedder.js';
import { MigratedVectors } from '../models/migrated-vectors.js';
import type { Stage, StageContext, StageResult } from '../pipeline/stage.js';

/** Frames that are this alike show one scene. */
const sameScene = 0.95;

/** The vector of a picture or a first page, or those of a video's key frames, saved in PostgreSQL. */
@Injectable()
export class Embed implements Stage, OnModuleInit {
  constructor(
    private readonly embedder: ImageEmbedder,
    private readonly assets: Assets,
    private readonly vectors: VectorRepository,
    private readonly inputs: AssetInputsFactory,
    private readonly migrated: MigratedVectors,
    handlers: JobRegistry,
  ) {
    handlers.onJob('vectors.migrate', { run: (job) => this.migrate(job) });
  }

  // Loaded before the first job is taken, so that a worker which cannot run the model says so and ends.
  onModuleInit(): Promise<void> {
    return this.embedder.loadAtStart();
  }

  async run({ asset, inputs, isRerun, signal }: StageContext): Promise<StageResult> {
    const encoder = await this.embedder.open();
    const moments = await this.embed(asset, inputs, encoder, signal);
    return {
      changes: { embeddingModel: encoder.name },
      model: encoder.name,
      save: async (tx) => {
        if (isRerun) await this.vectors.clear(tx, asset.tenantId, asset.id, encoder.name);
        await this.vectors.save(tx, asset.tenantId, encoder.name, asset.id, moments);
      },
    };
  }

  private async migrate(job: JobContext<'vectors.migrate'>): Promise<void> {
    const { assetId, to } = job.payload;
    const asset = await this.assets.find(job.tenant, assetId);
    await using inputs = this.inputs.create();
    const moments = asset && (await this.embed(asset, inputs, await this.embedder.open(to), job.signal));
    await this.migrated.save(job, 'embed', asset?.fileId, moments);
  }

  private async embed(
    asset: Asset,
    inputs: AssetInputs,
    encoder: ImageEncoder,
    signal: AbortSignal,
  ): Promise<{ vector: Float32Array; place?: Place }[]> {
    const scenes: { vector: Float32Array; place?: Place }[] = [];
    for (const { vector, span } of await encoder.encodeAll(inputs.frames(asset, smallInputSide, signal))) {
      const last = scenes.at(-1);
      if (span && last?.place && dot(vector, last.vector) > sameScene) last.place.end = span.end;
      else scenes.push({ vector, place: span ?? (asset.pageCount ? { page: 1 } : undefined) });
    }
    return asset.media ? [{ vector: meanDirection(scenes.map(({ vector }) => vector)) }, ...scenes] : scenes;
  }
}
