import { LRUCache } from 'lru-cache';
import { Injectable } from '@nestjs/common';
import { fileKeys, type Asset } from '#assets';
import {
  cutOut,
  decodePixels,
  inspect,
  load,
  proxyFor,
  type Picture,
  type Pixels,
  type Size,
  type Source,
} from '#imaging';
import { WorkerRpc } from '#jobs';
import { FairQueue, ObjectStore, Outbound, Refusal, Settings, Unavailable, withSpooled } from '#platform';
import type { Moment } from '#previews';
import { StillExtractor } from '#previews/worker';
import { RenderPool } from './render-pool.js';

/** Lends what a render at this scale should start from. */
export type SourceProvider = <Result>(
  scale: number,
  animated: boolean,
  use: (source: Source | Pixels, proxy?: Size) => Promise<Result>,
) => Promise<Result>;

type RemoteKind = 'picture' | 'overlay';

/** Overlays need no more detail than this. */
const overlaySide = 2048;
/** Larger files go through the disk. */
const maxBufferedBytes = 8 * 1024 ** 2;
const maxCachedPixels = 8.5e6;
/** What ffmpeg or Poppler takes beside the edge, in the same container. */
const stillBytes = 400 * 1024 ** 2;

export const overlayScale = ({ width, height }: Size): number => Math.min(1, overlaySide / Math.max(width, height));

/** Gets pictures from the store or the network. The pixels of proxies are kept, so the next size needs no decoding. */
@Injectable()
export class SourceLoader {
  private readonly decoded: LRUCache<string, Pixels>;
  private readonly usedOnce = new LRUCache<string, true>({ max: 32 });
  /** An overlay is fetched while its picture holds a turn, so it has a line of its own. */
  private readonly fetches: Record<RemoteKind, FairQueue>;

  constructor(
    private readonly settings: Settings,
    private readonly objects: ObjectStore,
    private readonly outbound: Outbound,
    private readonly stills: StillExtractor,
    private readonly rpc: WorkerRpc,
    private readonly pool: RenderPool,
  ) {
    const fetchesOf = (resource: string, capacity: number): FairQueue =>
      new FairQueue({
        resource,
        capacity,
        spare: capacity / 4,
        maxHeld: () => capacity / 2,
        maxWaiting: settings.renderQueueLength,
        maxWaitSeconds: settings.maxFetchSeconds,
      });
    this.fetches = { picture: fetchesOf('remote pictures', 32), overlay: fetchesOf('remote overlays', 16) };
    this.decoded = new LRUCache({
      maxSize: settings.pixelMemoryBytes,
      sizeCalculation: ({ data }) => data.length,
      // An entry that is evicted while it loads must still be given to those who wait for it.
      ignoreFetchAbort: true,
      fetchMethod: async (key) => decodePixels(await objects.read(key)),
    });
  }

  ofAsset(asset: Asset, picture: Picture): SourceProvider {
    const keys = fileKeys(asset);
    return async (scale, animated, use) => {
      const proxy = animated ? undefined : proxyFor(picture, scale);
      if (proxy) {
        const key = keys.proxy(proxy.name);
        if (this.isWorthKeeping(key, proxy)) return use(await this.decoded.forceFetch(key));
        return withSpooled(this.objects.chunks(key), maxBufferedBytes, (file) => use(file, proxy));
      }
      const lend = async (original: Source): ReturnType<typeof use> => use(await load(original, picture, { animated }));
      return asset.size > maxBufferedBytes
        ? this.objects.withFile(keys.original, lend)
        : lend(await this.objects.read(keys.original));
    };
  }

  ofEdit(asset: Asset, digest: string): SourceProvider {
    return (_scale, _animated, use) =>
      withSpooled(this.objects.chunks(fileKeys(asset).edit(digest)), maxBufferedBytes, use);
  }

  /** The first request has a worker make the mask, which is then kept. Its pool may have to wake for that. */
  async cutOut(asset: Asset, lend: SourceProvider, anonymous: boolean): Promise<SourceProvider> {
    if (!asset.cutout)
      await this.rpc
        .ask('cutout', 'cutout.make', { tenant: asset.tenantId, assetId: asset.id, anonymous }, 120)
        .catch(asUnavailable);
    const mask = await this.objects.read(fileKeys(asset).mask);
    return (scale, _, use) => lend(scale, false, async (source) => use(await cutOut(source, mask)));
  }

  /** A page or a frame. Drawing one takes a slow place in the render pool. */
  async withStill<Result>(
    asset: Asset,
    moment: Moment,
    use: (picture: Picture, lend: SourceProvider) => Promise<Result>,
  ): Promise<Result> {
    const still = await this.pool.run({ bytes: Math.min(stillBytes, this.pool.maxBytes), slow: true }, () =>
      this.stills.at(asset, moment),
    );
    return use(await inspect(still, this.settings.maxSourcePixels), (_scale, _animated, borrow) => borrow(still));
  }

  /** Most pictures are rendered once, which is quicker straight from the JPEG. Pixels are kept from the second use in a short while. */
  private isWorthKeeping(key: string, { width, height }: Size): boolean {
    if (this.decoded.has(key) || this.usedOnce.has(key)) return true;
    if (width * height <= maxCachedPixels) this.usedOnce.set(key, true);
    return false;
  }

  /** Fetching takes no place in the render pool, where a slow server would hold up everyone's renders. */
  async withRemote<Result>(
    url: string,
    kind: RemoteKind,
    use: (picture: Picture, lend: SourceProvider) => Promise<Result>,
  ): Promise<Result> {
    using _turn = await this.fetches[kind].take();
    const { maxFetchBytes: maxBytes, maxFetchSeconds: seconds, maxSourcePixels } = this.settings;
    const { body } = await this.outbound.get(url, { maxBytes, seconds });
    return await withSpooled(body, maxBufferedBytes / 2, async (original) => {
      const picture = await inspect(original, maxSourcePixels);
      return use(picture, async (_scale, animated, borrow) => borrow(await load(original, picture, { animated })));
    });
  }

  static overlayFrom(picture: Picture, lend: SourceProvider): Promise<Pixels> {
    return lend(overlayScale(picture), false, (source) =>
      typeof source === 'object' && 'channels' in source ? Promise.resolve(source) : decodePixels(source, overlaySide),
    );
  }
}

/** A model that is missing today may be supplied tomorrow. */
function asUnavailable(error: unknown): never {
  throw error instanceof Refusal && error.status === 501
    ? new Unavailable(error.message, { retryAfterSeconds: 300 })
    : error;
}
