import { LRUCache } from 'lru-cache';
import { Injectable } from '@nestjs/common';
import { fileKeys, type ServedAsset } from '#assets';
import { planSanitizing, type Media, type Sanitizing } from '#av';
import { RenderPool } from '#delivery';
import { StillExtractor } from '#derived/worker';
import { ObjectStore, Settings, shareWork } from '#platform';

/** How a stored video or recording must be changed for a public URL, which gives only what is known to be harmless. */
@Injectable()
export class SanitizingPlans {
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

  async of(asset: ServedAsset, media: Media): Promise<Sanitizing> {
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
