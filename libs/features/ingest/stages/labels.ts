import { Injectable } from '@nestjs/common';
import { labelsOf, meanDirection, readVocabulary, styleOf } from '#inference/models';
import { Settings } from '#platform';
import { VectorRepository } from '#vectors';
import { ImageEmbedder, smallInputSide } from '../models/image-embedder.js';
import type { Stage, StageContext, StageResult } from '../pipeline/stage.js';

/** Labels and style. They come from the asset's vectors, so where those are stored no model has to run. */
@Injectable()
export class Labels implements Stage {
  private readonly vocabulary;

  constructor(
    settings: Settings,
    private readonly embedder: ImageEmbedder,
    private readonly vectors: VectorRepository,
  ) {
    this.vocabulary = readVocabulary(settings.extraLabels);
  }

  async run({ asset, inputs, signal }: StageContext): Promise<StageResult> {
    const { name, phrases, encodeAll } = await this.embedder.open();
    const stored = await this.vectors.ofAsset(asset.tenantId, name, asset.id);
    const moments = stored.length > 0 ? stored : await encodeAll(inputs.frames(asset, smallInputSide, signal));
    const vectors = moments.map(({ vector }) => vector);
    const style = await styleOf(meanDirection(vectors), phrases);
    const isPage =
      style === 'document' ||
      (asset.pageCount !== null && (style !== 'photo' || (asset.pages?.[0]?.length ?? 0) > 400));
    const labels = await labelsOf(vectors, this.vocabulary, phrases, isPage);
    return { model: name, found: { labels, style } };
  }
}
