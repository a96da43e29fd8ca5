import { Injectable } from '@nestjs/common';
import { fileKeys, type Asset, type ServedAsset } from '#assets';
import type { Payer, Usage } from '#billing';
import { DerivedFiles } from './derived-files.js';
import type { Recipe } from './recipe.js';

/** A cutout is charged by the file's bytes, and so once for all the assets that have them. */
export function cutoutUsage({ fileHash, fileId }: Pick<Asset, 'fileHash' | 'fileId'>): Usage {
  return { type: 'background_removal', quantity: 1, once: fileHash ?? fileId };
}

/** The mask of a picture's subject. It is made at ingest or when it is first wanted, and kept. */
@Injectable()
export class Cutouts {
  constructor(private readonly derived: DerivedFiles) {}

  async keyOf(asset: ServedAsset, payer?: Payer, signal?: AbortSignal): Promise<string> {
    const recipe: Recipe = {
      kind: 'cutout',
      digest: `cutout/${asset.fileId}`,
      queue: 'cutout',
      isExpress: true,
      isOnePerFile: true,
      price: [cutoutUsage(asset)],
      // Its pool may have to wake, and to download the model.
      wait: { seconds: 360, message: 'The cutout is still being made. Ask again', retryAfterSeconds: 10 },
    };
    if (!asset.cutout) await this.derived.ensure(asset, recipe, payer, signal);
    return fileKeys(asset).mask;
  }
}
