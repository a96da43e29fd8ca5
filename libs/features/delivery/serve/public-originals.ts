import { LRUCache } from 'lru-cache';
import { Injectable } from '@nestjs/common';
import { fileKeys, type ServedAsset } from '#assets';
import { planSanitizing, type Media, type Sanitizing } from '#av';
import { holdsOnlyPixels, type Picture } from '#imaging';
import { ObjectStore, Settings, shareWork } from '#platform';
import { StillExtractor } from '#previews/worker';
import { RenderPool } from '../render/render-pool.js';

/** A larger picture is rendered, which needs no look at all of its bytes. */
const maxPictureBytes = 32 * 1024 ** 2;

/** What a public URL may give of a stored picture, video or recording: only what is known to be harmless. */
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

  private readonly recordings = new LRUCache<string, Sanitizing, { asset: ServedAsset; media: Media }>({
    maxSize: 200_000,
    sizeCalculation: (plan) => 20 + plan.length,
    ignoreFetchAbort: true,
    fetchMethod: (_, __, { context: { asset, media } }) => this.examine(asset, media),
  });

  constructor(
    private readonly settings: Settings,
    private readonly objects: ObjectStore,
    private readonly stills: StillExtractor,
    private readonly pool: RenderPool,
  ) {}

  /** Whether a picture whose header has no metadata can be sent as it is stored. */
  async isBare(asset: ServedAsset, picture: Picture): Promise<boolean> {
    if (asset.size > maxPictureBytes) return false;
    return shareWork(() => this.pictures.forceFetch(asset.fileId, { context: { asset, picture } }));
  }

  async sanitizing(asset: ServedAsset, media: Media): Promise<Sanitizing> {
    const plan = await shareWork(() => this.recordings.forceFetch(asset.fileId, { context: { asset, media } }));
    // ExifTool knows places that ffprobe does not. A tenant's correction changes `location`, and not what the file holds.
    const mayNamePlace = asset.location !== null || asset.corrections?.location !== undefined;
    return mayNamePlace && plan.length === 0 && media.container !== 'mov' ? 'remux' : plan;
  }

  private async examine(asset: ServedAsset, media: Media): Promise<Sanitizing> {
    using _slot = await this.pool.take({ bytes: 0, slow: false });
    const read = (start: number, length: number): Promise<Buffer> =>
      this.objects.read(fileKeys(asset).original, { start, end: start + length - 1 });
    const limits = { seconds: this.settings.maxRenderSeconds };
    return await this.stills.withAddress(asset, (input) =>
      planSanitizing({ input, read, size: asset.size, media }, limits),
    );
  }
}
