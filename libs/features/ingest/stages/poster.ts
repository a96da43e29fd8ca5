import { Injectable } from '@nestjs/common';
import { drawingVersion, fileKeys } from '#assets';
import { StillExtractor } from '#derived/worker';
import { opaquePixels, previewOf } from '#imaging';
import { ObjectStore } from '#platform';
import type { Stage, StageContext, StageResult } from '../pipeline/stage.js';

/** An early frame, the cover or the first page, which renders and models take for the asset's picture. */
@Injectable()
export class Poster implements Stage {
  constructor(
    private readonly objects: ObjectStore,
    private readonly stills: StillExtractor,
  ) {}

  async run({ asset, signal }: StageContext): Promise<StageResult> {
    const time = asset.media?.video && (await this.stills.posterTime(asset, signal));
    const still = await this.stills.draw(asset, { time }, undefined, signal);
    await this.objects.put(fileKeys(asset).poster, still);
    const media = asset.media && { ...asset.media, posterTime: time };
    return { changes: { ...(await previewOf(await opaquePixels(still, 256))), media, drawingVersion } };
  }
}
