import { Injectable } from '@nestjs/common';
import { fileKeys } from '#assets';
import type { VideoRecipe } from '#av';
import { onceAMonth } from '#billing';
import { MakerRunner, type Made, type Maker, type MakerContext } from '#derived';
import { transcodePrice, VideoEncoder } from '../video-encoder.js';

@Injectable()
export class TranscodeMaker implements Maker<VideoRecipe> {
  constructor(
    private readonly encoder: VideoEncoder,
    runner: MakerRunner,
  ) {
    runner.register('transcode', this);
  }

  async make({ asset, digest, input, attachment, signal }: MakerContext<VideoRecipe>): Promise<Made> {
    const size = await this.encoder.encode(asset, input, fileKeys(asset).transcode(digest), signal, attachment);
    return { size, usage: transcodePrice(input, asset).map((usage) => ({ ...usage, once: onceAMonth(digest) })) };
  }
}
