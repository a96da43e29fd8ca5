import { Injectable } from '@nestjs/common';
import { toJpeg } from '#imaging';
import { InferenceModels, Summarizer, withSpeech, type Summary } from '#inference';
import { Missing, Settings } from '#platform';
import { smallInputSide } from '../models/image-embedder.js';
import type { Stage, StageContext, StageResult } from '../pipeline/stage.js';

/** Says what a text or a recording is about. A picture is described by its looks, and a video by both. */
@Injectable()
export class Summarize implements Stage {
  private readonly summarizer: Summarizer;

  constructor(
    private readonly settings: Settings,
    models: InferenceModels,
  ) {
    this.summarizer = new Summarizer(settings, models);
  }

  async run(context: StageContext): Promise<StageResult> {
    const found = await this.summaryOf(context);
    if (found.summaryModel === 'excerpt') return { found, isFree: true };
    // A server may answer under another name than the one that it is asked by.
    return { found, model: this.settings.summaryUrl ? this.settings.summaryRemoteModel : found.summaryModel };
  }

  private async summaryOf({ asset, inputs, signal }: StageContext): Promise<Summary> {
    const text = (asset.pages?.join('\n\n') ?? asset.transcript?.map((segment) => segment.text).join(' ') ?? '').trim();
    const ofWords = (): Promise<Summary> => this.summarizer.ofText(text, signal);
    const ofLooks = async (): Promise<Summary> => {
      const pixels = await inputs.pixels(asset, smallInputSide);
      return this.summarizer.ofPicture(pixels, () => toJpeg(pixels), signal);
    };
    if (!text) return ofLooks();
    if (asset.picture) return asset.ai.style === 'document' && text.length > 300 ? ofWords() : ofLooks();
    const said = await ofWords();
    if (!asset.media?.video) return said;
    return ofLooks().then(
      (seen) => withSpeech(seen, said),
      (error: unknown) => (error instanceof Missing ? said : Promise.reject(error as Error)),
    );
  }
}
