import { LRUCache } from 'lru-cache';
import { Injectable } from '@nestjs/common';
import { fileKeys, type ServedAsset } from '#assets';
import { holdsOnlyPixels, type Picture } from '#imaging';
import { ObjectStore, shareWork } from '#platform';
import { RenderPool } from '../render/render-pool.js';

/** A larger picture is rendered, which needs no look at all of its bytes. */
const maxPictureBytes = 32 * 1024 ** 2;

/** What a public URL may give of a stored picture: only what is known to be harmless. */
@Injectable()
export class PublicOriginals {
  private readonly pictures = new LRUCache<string, boolean, { asset: ServedAsset; picture: Picture }>({
    max: 50_000,
    ignoreFetchAbort: true,
    fetchMethod: async (_, __, { context: { asset, picture } }) => {
      using _slot = await this.pool.take({ bytes: asset.size, slow: false });
      return holdsOnlyPixels(await this.objects.read(fileKeys(asset).original), picture);
    },
  });

  constructor(
    private readonly objects: ObjectStore,
    private readonly pool: RenderPool,
  ) {}

  /** Whether a picture whose header has no metadata can be sent as it is stored. */
  async isBare(asset: ServedAsset, picture: Picture): Promise<boolean> {
    if (asset.size > maxPictureBytes) return false;
    return shareWork(() => this.pictures.forceFetch(asset.fileId, { context: { asset, picture } }));
  }
}
