import { Injectable } from '@nestjs/common';
import { soundOf } from '#av';
import { StillExtractor } from '#derived/worker';
import { InferenceModels, transcribe } from '#inference';
import { Settings } from '#platform';
import type { Stage, StageContext, StageResult } from '../pipeline/stage.js';

@Injectable()
export class Transcribe implements Stage {
  constructor(
    private readonly settings: Settings,
    private readonly stills: StillExtractor,
    private readonly models: InferenceModels,
  ) {}

  async run({ asset, signal }: StageContext): Promise<StageResult> {
    const { audio = { index: 0 } } = asset.media ?? {};
    const limits = { seconds: this.settings.maxTranscodeSeconds, signal };
    const { segments, language } = await this.stills.withAddress(asset, (url) =>
      transcribe(soundOf(url, audio, limits), this.models),
    );
    return { changes: { transcript: segments }, found: { language }, model: this.models.speech.name };
  }
}
