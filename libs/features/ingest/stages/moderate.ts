import { Injectable } from '@nestjs/common';
import { fileKeys, type Analysis, type Asset } from '#assets';
import { hasPages } from '#documents/types';
import { toJpeg, type Pixels } from '#imaging';
import { InferenceModels } from '#inference';
import { percent, risksOf, type Label } from '#inference/models';
import { Missing, ObjectStore, Refusal, Settings } from '#platform';
import { ViewSampler } from '../inputs/view-sampler.js';
import { ImageEmbedder, smallInputSide } from '../models/image-embedder.js';
import type { Stage, StageContext, StageResult } from '../pipeline/stage.js';

/** What a reviewer is shown of a file that cannot be drawn at all. */
const blank: Pixels = { data: Buffer.alloc(3 * 64 * 64, 128), width: 64, height: 64, channels: 3 };

/** Holds a file for review if any picture, frame, page or cover of it is flagged. It also holds one that it cannot judge. */
@Injectable()
export class Moderate implements Stage {
  constructor(
    private readonly settings: Settings,
    private readonly objects: ObjectStore,
    private readonly embedder: ImageEmbedder,
    private readonly models: InferenceModels,
    private readonly views: ViewSampler,
  ) {}

  async run({ asset, inputs, signal }: StageContext): Promise<StageResult> {
    const { moderationModel, moderationThreshold } = this.settings;
    const highest = new Map<string, number>();
    const seen: { last?: Pixels; worst?: { pixels: Pixels; risk: number } } = {};
    const visit = async (pixels: Pixels): Promise<void> => {
      signal.throwIfAborted();
      seen.last = pixels;
      const risks = await this.judge(pixels);
      for (const { name, confidence } of risks) highest.set(name, Math.max(confidence, highest.get(name) ?? 0));
      const risk = Math.max(0, ...risks.map(({ confidence }) => confidence));
      if (risk >= (seen.worst?.risk ?? 0)) seen.worst = { pixels, risk };
    };
    try {
      await this.views.sample({ asset, inputs, maxSide: smallInputSide, signal, visit });
    } catch (error) {
      // A document or a recording whose pages or cover cannot be drawn here is still a good file, which a browser may show.
      const isUsable =
        hasPages(asset.mimeType) || asset.pageCount !== null || Boolean(asset.media && !asset.media.video);
      if (!(error instanceof Missing || (error instanceof Refusal && isUsable))) throw error;
      const moderation = { flagged: true, categories: [], model: null, reason: error.message };
      return {
        ...(await this.hold(asset, seen.worst?.pixels ?? seen.last ?? blank, moderation)),
        skipped: error.message,
      };
    }

    const { worst } = seen;
    const categories = Array.from(highest, ([name, confidence]) => ({ name, confidence })).sort(
      (a, b) => b.confidence - a.confidence,
    );
    const model = [(await this.embedder.open()).name, moderationModel].filter((name) => name !== 'none').join(' and ');
    return worst && worst.risk >= moderationThreshold
      ? { model, ...(await this.hold(asset, worst.pixels, { flagged: true, categories, model })) }
      : { model, found: { moderation: { flagged: false, categories, model } } };
  }

  private async judge(pixels: Pixels): Promise<Label[]> {
    const { encode, phrases } = await this.embedder.open();
    const risks = await risksOf(await encode(pixels), this.settings.moderationCategories, phrases);
    if (this.settings.moderationModel === 'none') return risks;
    const { values, categories = [] } = await this.models.moderator.run(pixels);
    return [
      ...risks,
      ...categories.flatMap((name, index) => (name ? { name, confidence: percent(values[index] ?? 0) } : [])),
    ];
  }

  private async hold(asset: Asset, evidence: Pixels, moderation: Analysis['moderation']): Promise<StageResult> {
    await this.objects.put(fileKeys(asset).review, await toJpeg(evidence));
    return { changes: { status: 'pending_moderation' }, found: { moderation } };
  }
}
