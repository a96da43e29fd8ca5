import { Injectable } from '@nestjs/common';
import type { Stage, StageContext, StageResult } from '#pipeline';
import { Transcoder } from '#streaming/worker';

@Injectable()
export class Stream implements Stage {
  constructor(private readonly transcoder: Transcoder) {}

  run({ asset, signal }: StageContext): Promise<StageResult> {
    return this.transcoder.transcode(asset, signal);
  }
}
