import { LRUCache } from 'lru-cache';
import { Injectable } from '@nestjs/common';
import { fileKeys, type ServedAsset } from '#assets';
import { Cutouts, type PageOrTime } from '#derived';
import { StillExtractor } from '#derived/worker';
import { GenerativeEdits } from '#generation';
import {
  cutOut,
  decodePixels,
  inspect,
  isPixels,
  load,
  proxyFor,
  type Picture,
  type Pixels,
  type RenderInput,
  type Source,
} from '#imaging';
import { FairQueue, ObjectStore, Outbound, Refusal, Settings, spool, Unavailable, type Size } from '#platform';
import type { Authorization } from '../access/delivery-authorizer.js';
import { RenderPool } from './render-pool.js';
import { shownAs, type Subject } from './subject.js';

/** A picture that is ready to be rendered. Disposing of it frees its temporary files, and its turn among the fetches. */
export interface OpenSource extends AsyncDisposable {
  /** As the render sees it. */
  picture: Picture;
  location: SourceLocation;
  /** Of its cutout, if that is asked for. */
  mask?: Buffer;
  resources: AsyncDisposableStack;
}

/** Where a picture is: with an asset, in an object of its own, or already here. */
type SourceLocation = { picture: Picture } & ({ asset: ServedAsset } | { key: string } | { bytes: Source });

type LoadedSource = Pick<RenderInput, 'source' | 'proxy'>;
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
    private readonly cutouts: Cutouts,
    private readonly edits: GenerativeEdits,
    private readonly pool: RenderPool,
  ) {
    const limits = { maxWaiting: settings.renderQueueLength, maxWaitSeconds: settings.maxFetchSeconds };
    const fetchesOf = (resource: string, capacity: number): FairQueue =>
      new FairQueue({ resource, capacity, spare: capacity / 4, maxHeld: () => capacity / 2, ...limits });
    this.fetches = { picture: fetchesOf('remote pictures', 32), overlay: fetchesOf('remote overlays', 16) };
    this.decoded = new LRUCache({
      maxSize: settings.pixelMemoryBytes,
      sizeCalculation: ({ data }) => data.length,
      // An entry that is evicted while it loads must still be given to those who wait for it.
      ignoreFetchAbort: true,
      fetchMethod: async (key) => decodePixels(await objects.read(key)),
    });
  }

  /** Waits for all that a render's slot must not be held for: an edit, a cutout, a page or a frame, or another server. */
  async open(subject: Subject, { request, authorized }: Authorization): Promise<OpenSource> {
    await using resources = new AsyncDisposableStack();
    const location = await this.locate(subject, request.moment, resources);
    const mask = request.cutout && subject.asset ? await this.maskOf(subject.asset, !authorized) : undefined;
    return { ...opened(location, resources), picture: shownAs(location.picture, request), mask };
  }

  /** One of the tenant's own pictures, or a URL. */
  async openOverlay(overlay: SourceLocation | string): Promise<OpenSource> {
    await using resources = new AsyncDisposableStack();
    return opened(typeof overlay === 'string' ? await this.fetch(overlay, 'overlay', resources) : overlay, resources);
  }

  /** What a render at this scale should start from. */
  async load(open: OpenSource, scale: number, animated = false): Promise<LoadedSource> {
    const loaded = await this.loadWhole(open, scale, animated);
    return open.mask ? { source: await cutOut(loaded.source, open.mask) } : loaded;
  }

  async loadOverlay(open: OpenSource): Promise<Pixels> {
    const { source } = await this.load(open, overlayScale(open.picture));
    return isPixels(source) ? source : decodePixels(source, overlaySide);
  }

  private async locate(subject: Subject, moment: PageOrTime, resources: AsyncDisposableStack): Promise<SourceLocation> {
    switch (subject.is) {
      case 'picture':
        return subject;
      case 'edit': {
        const picture = await this.edits.ensure(subject.asset, subject.recipe);
        return { picture, key: fileKeys(subject.asset).edit(subject.recipe.digest) };
      }
      case 'still':
        return this.draw(subject.asset, moment);
      case 'remote':
        return this.fetch(subject.url, 'picture', resources);
    }
  }

  /** Drawing a page or a frame takes a slow place in the render pool. */
  private async draw(asset: ServedAsset, moment: PageOrTime): Promise<SourceLocation> {
    using _slot = await this.pool.take({ bytes: Math.min(stillBytes, this.pool.maxBytes), slow: true });
    const bytes = await this.stills.at(asset, moment);
    return { bytes, picture: await inspect(bytes, this.settings.maxSourcePixels) };
  }

  /** Fetching takes no place in the render pool, where a slow server would hold up everyone's renders. */
  private async fetch(url: string, kind: RemoteKind, resources: AsyncDisposableStack): Promise<SourceLocation> {
    resources.use(await this.fetches[kind].take());
    const { maxFetchBytes: maxBytes, maxFetchSeconds: seconds, maxSourcePixels } = this.settings;
    const { body } = await this.outbound.get(url, { maxBytes, seconds });
    const { bytes } = resources.use(await spool(body, maxBufferedBytes / 2));
    return { bytes, picture: await inspect(bytes, maxSourcePixels) };
  }

  private async maskOf(asset: ServedAsset, anonymous: boolean): Promise<Buffer> {
    const payer = { tenant: asset.tenantId, userId: asset.userId, anonymous };
    return this.objects.read(await this.cutouts.keyOf(asset, payer).catch(asUnavailable));
  }

  private async loadWhole(
    { location, resources }: OpenSource,
    scale: number,
    animated: boolean,
  ): Promise<LoadedSource> {
    const { picture } = location;
    if ('bytes' in location) return { source: await load(location.bytes, picture, { animated }) };
    if ('key' in location) return { source: await this.download(location.key, resources) };

    const keys = fileKeys(location.asset);
    const proxy = animated ? undefined : proxyFor(picture, scale);
    if (!proxy) {
      const isLarge = location.asset.size > maxBufferedBytes;
      const original = await (isLarge ? this.download(keys.original, resources, -1) : this.objects.read(keys.original));
      return { source: await load(original, picture, { animated }) };
    }
    const key = keys.proxy(proxy.name);
    if (this.isWorthKeeping(key, proxy)) return { source: await this.decoded.forceFetch(key) };
    return { source: await this.download(key, resources), proxy };
  }

  private async download(
    key: string,
    resources: AsyncDisposableStack,
    maxBuffered = maxBufferedBytes,
  ): Promise<Source> {
    return resources.use(await spool(this.objects.chunks(key), maxBuffered)).bytes;
  }

  /** Most pictures are rendered once, which is quicker straight from the JPEG. Pixels are kept from the second use in a short while. */
  private isWorthKeeping(key: string, { width, height }: Size): boolean {
    if (this.decoded.has(key) || this.usedOnce.has(key)) return true;
    if (width * height <= maxCachedPixels) this.usedOnce.set(key, true);
    return false;
  }
}

function opened(location: SourceLocation, gathered: AsyncDisposableStack): OpenSource {
  const resources = gathered.move();
  return { picture: location.picture, location, resources, [Symbol.asyncDispose]: () => resources.disposeAsync() };
}

/** A model that is missing today may be supplied tomorrow. */
function asUnavailable(error: unknown): never {
  throw error instanceof Refusal && error.status === 501
    ? new Unavailable(error.message, { retryAfterSeconds: 300 })
    : error;
}
