import { Injectable } from '@nestjs/common';
import { fileKeys, type Analysis, type Asset } from '#assets';
import { toJpeg, type Pixels } from '#imaging';
import { InferenceModels } from '#inference';
import { percent, risksOf, type Label } from '#inference/models';
import { ImageEmbedder, smallInputSide } from '#model-serving';
import type { Stage, StageContext, StageResult } from '#pipeline';
import { Missing, ObjectStore, Settings } from '#platform';

/** Holds a picture, or a video with any such frame, for review. It also holds one that it cannot judge. */
@Injectable()
export class Moderate implements Stage {
  constructor(
    private readonly settings: Settings,
    private readonly objects: ObjectStore,
    private readonly embedder: ImageEmbedder,
    private readonly models: InferenceModels,
  ) {}

  async run({ asset, inputs, signal }: StageContext): Promise<StageResult> {
    const { moderationModel, moderationThreshold } = this.settings;
    const highest = new Map<string, number>();
    let worst: { pixels: Pixels; risk: number } | undefined;
    for await (const { pixels } of inputs.frames(asset, smallInputSide, signal)) {
      const risks = await this.judge(pixels).catch((error: unknown) =>
        error instanceof Missing ? error : Promise.reject(error as Error),
      );
      if (risks instanceof Missing)
        return {
          ...(await this.hold(asset, pixels, { flagged: true, categories: [], model: null, reason: risks.message })),
          skipped: risks.message,
        };
      for (const { name, confidence } of risks) highest.set(name, Math.max(confidence, highest.get(name) ?? 0));
      const risk = Math.max(0, ...risks.map(({ confidence }) => confidence));
      if (risk >= (worst?.risk ?? 0)) worst = { pixels, risk };
    }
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
