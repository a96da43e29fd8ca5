import { Injectable } from '@nestjs/common';
import { drawingVersion, fileKeys } from '#assets';
import { makeProxies } from '#imaging';
import { commonPictureTypes } from '#imaging/types';
import { BadInput, ObjectStore } from '#platform';
import { smallInputSide } from '../models/image-embedder.js';
import type { Stage, StageContext, StageResult } from '../pipeline/stage.js';

/** Decodes the picture once, into the smaller copies that everything else starts from. */
@Injectable()
export class Proxies implements Stage {
  constructor(private readonly objects: ObjectStore) {}

  async run(context: StageContext): Promise<StageResult> {
    try {
      return await this.make(context);
    } catch (error) {
      if (!(error instanceof BadInput) || commonPictureTypes.test(context.asset.mimeType)) throw error;
      return { changes: { picture: null }, skipped: error.message };
    }
  }

  private async make({ asset, inputs }: StageContext): Promise<StageResult> {
    const { picture } = asset;
    if (!picture) return { skipped: 'the file is not a picture' };
    const keys = fileKeys(asset);
    const { proxies: made, smallest, ...preview } = await makeProxies(await inputs.file(asset), picture);
    await Promise.all([
      inputs.provide(smallest, smallInputSide),
      ...made.map(({ proxy, bytes }) => this.objects.put(keys.proxy(proxy.name), bytes)),
    ]);
    const drawn = picture.format === 'svg' && { drawingVersion };
    return { changes: { ...preview, ...drawn, picture: { ...picture, proxies: made.map(({ proxy }) => proxy) } } };
  }
}
