import { Injectable } from '@nestjs/common';
import pLimit from 'p-limit';
import { Assets } from '#assets';
import { InferenceModels } from '#inference';
import { meanDirection, passageModel, passagesOf, spokenPassagesOf, type EmbeddingModel } from '#inference/models';
import { JobRegistry, type JobContext } from '#jobs';
import { Settings } from '#platform';
import { EmbeddingSpaces, VectorRepository, type Place } from '#vectors';
import { MigratedVectors } from '../models/migrated-vectors.js';
import type { Stage, StageContext, StageResult } from '../pipeline/stage.js';

const maxPassages = 2000;

/** A vector for each passage of the asset's text or transcript. */
@Injectable()
export class Passages implements Stage {
  constructor(
    private readonly settings: Settings,
    private readonly assets: Assets,
    private readonly models: InferenceModels,
    private readonly spaces: EmbeddingSpaces,
    private readonly vectors: VectorRepository,
    private readonly migrated: MigratedVectors,
    handlers: JobRegistry,
  ) {
    handlers.onJob('passages.migrate', { run: (job) => this.migrate(job) });
  }

  async run({ asset, signal }: StageContext): Promise<StageResult> {
    const { id, tenantId: tenant, pages, pageCount, transcript, picture, media } = asset;
    const places: (Place & { text: string })[] = [
      ...(pages ?? []).flatMap((page, index) =>
        passagesOf(page).map((text) => ({ text, ...(pageCount && { page: index + 1 }) })),
      ),
      ...spokenPassagesOf(transcript ?? [], maxPassages),
    ];
    if (places.length === 0) return { skipped: 'the file has no text' };
    // A search for these passages could not wait for the download.
    await this.models.reranker.download();
    const model = await this.spaces.passages();
    const { name } = model;
    const moments = await this.encode(model, places.slice(0, maxPassages), signal);
    return {
      model: name,
      // A document is like another by what it says, not by how its first page looks.
      changes: (picture ?? media?.video) ? {} : { embeddingModel: name },
      save: async (tx) => {
        await this.vectors.clear(tx, tenant, id, name);
        await this.vectors.save(tx, tenant, name, id, moments);
      },
      note:
        places.length > maxPassages
          ? `only the first ${maxPassages} of ${places.length} passages are found by meaning`
          : undefined,
    };
  }

  /** From the passages as they are stored, so no file is read again. */
  private async migrate(job: JobContext<'passages.migrate'>): Promise<void> {
    const { assetId, from, to } = job.payload;
    const asset = await this.assets.find(job.tenant, assetId);
    const places = await this.vectors.placesOfAsset(job.tenant, from, assetId);
    const model = passageModel(this.settings, to);
    const moments = places.length > 0 ? await this.encode(model, places, job.signal) : undefined;
    await this.migrated.save(job, 'passages', asset?.fileId, moments);
  }

  /** The first is of the whole. */
  private async encode(
    model: EmbeddingModel,
    places: Place[],
    signal: AbortSignal,
  ): Promise<{ vector: Float32Array; place?: Place }[]> {
    // No more than a batch at a time, so that a search's query never waits long for the same model.
    const moments = await pLimit(this.settings.inferenceBatch).map(places, async (place) => {
      signal.throwIfAborted();
      return { place, vector: await this.models.passages(model).run(model.text.passagePrefix + (place.text ?? '')) };
    });
    return [{ vector: meanDirection(moments.map(({ vector }) => vector)) }, ...moments];
  }
}
