import { Injectable } from '@nestjs/common';
import { qualityOf } from '#imaging';
import { smallInputSide } from '../models/image-embedder.js';
import type { Stage, StageContext, StageResult } from '../pipeline/stage.js';

@Injectable()
export class MeasureQuality implements Stage {
  async run({ asset, inputs }: StageContext): Promise<StageResult> {
    return { found: { quality: qualityOf(await inputs.pixels(asset, smallInputSide)) } };
  }
}
