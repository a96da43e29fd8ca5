import { Injectable } from '@nestjs/common';
import type { ServedAsset } from '#assets';
import { BadInput } from '#platform';
import { sizeOf } from '#imaging';
import type { RenderRequest } from '../parameters/request.js';
import { FetchedOriginals } from '../render/fetched-originals.js';

/** A source's picture is served before ingest has come to it. That gives out only its pixels, which no scan would object to. */
@Injectable()
export class UncheckedPictures {
  constructor(private readonly fetched: FetchedOriginals) {}

  /** The asset with what a probe would find. Nothing if it is no picture, and so has to wait for its gates. */
  async examine(
    asset: ServedAsset,
    { edits }: RenderRequest,
    resources: DisposableStack,
  ): Promise<ServedAsset | undefined> {
    if (!this.fetched.isWorthFetching(asset)) return undefined;
    const original = resources.use(await this.fetched.borrow(asset));
    resources.use(original.demand.add(edits.resize?.width ?? Infinity));
    try {
      const { picture, pageCount = null } = await original.examine();
      const size = await sizeOf(original.bytes);
      return { ...asset, picture, pageCount, size, mimeType: `image/${picture.format}`, isUnchecked: true };
    } catch (error) {
      if (error instanceof BadInput) return undefined;
      throw error;
    }
  }
}
