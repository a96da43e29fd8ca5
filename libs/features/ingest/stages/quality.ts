import { Injectable } from '@nestjs/common';
import { qualityOf } from '#imaging';
import { smallInputSide } from '#model-serving/worker';
import type { Stage, StageContext, StageResult } from '#pipeline';

@Injectable()
export class MeasureQuality implements Stage {
  async run({ asset, inputs }: StageContext): Promise<StageResult> {
    return { found: { quality: qualityOf(await inputs.pixels(asset, smallInputSide)) } };
  }
}
