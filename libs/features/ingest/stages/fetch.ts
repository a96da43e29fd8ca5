import { Injectable } from '@nestjs/common';
import type { Stage, StageContext, StageResult } from '#pipeline';
import { SourceFetcher } from '#upload/worker';

@Injectable()
export class Fetch implements Stage {
  constructor(private readonly fetcher: SourceFetcher) {}

  async run({ asset, signal }: StageContext): Promise<StageResult> {
    return asset.source ? { save: await this.fetcher.fetch(asset, asset.source, signal) } : {};
  }
}
