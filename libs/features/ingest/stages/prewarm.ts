import { Injectable } from '@nestjs/common';
import { Prewarmer } from '#delivery/edge';
import type { Stage, StageContext, StageResult } from '#pipeline';

/** Runs in the edge, which serves the `render` queue. */
@Injectable()
export class Prewarm implements Stage {
  constructor(private readonly prewarmer: Prewarmer) {}

  async run({ asset }: StageContext): Promise<StageResult> {
    await this.prewarmer.warm(asset);
    return {};
  }
}
