import { LRUCache } from 'lru-cache';
import { Injectable } from '@nestjs/common';
import { fileKeys, type ServedAsset } from '#assets';
import { Cutouts, type PageOrTime } from '#derived';
import { StillExtractor } from '#derived/worker';
import { GenerativeEdits } from '#generation';
import {
  cutOut,
  decodePixels,
  decodeProxy,
  inspect,
  interimProxy,
  isPixels,
  load,
  proxyFor,
  type Picture,
  type Pixels,
  type RenderInput,
  type Source,
} from '#imaging';
import { ObjectStore, Outbound, Refusal, Settings, spool, Unavailable, type Size } from '#platform';
import type { Authorization } from '../access/delivery-authorizer.js';
import { FetchedOriginals, type Borrowed, type RemoteKind } from './fetched-originals.js';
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
type SourceLocation = { picture: Picture } & (
  { asset: ServedAsset; original?: Borrowed } | { key: string } | { bytes: Source }
);

type LoadedSource = Pick<RenderInput, 'source' | 'proxy'>;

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
  private readonly decoded: LRUCache<string, Pixels, () => Promise<Pixels>>;
  private readonly usedOnce = new LRUCache<string, true>({ max: 32 });

  constructor(
    private readonly settings: Settings,
    private readonly objects: ObjectStore,
    private readonly outbound: Outbound,
    private readonly fetched: FetchedOriginals,
    private readonly stills: StillExtractor,
    private readonly cutouts: Cutouts,
    private readonly edits: GenerativeEdits,
    private readonly pool: RenderPool,
  ) {
    this.decoded = new LRUCache({
      maxSize: settings.pixelMemoryBytes,
      sizeCalculation: ({ data }) => data.length,
      // An entry that is evicted while it loads must still be given to those who wait for it.
      ignoreFetchAbort: true,
      fetchMethod: (_key, _stale, { context: decode }) => decode(),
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

  /** Fetches the original from a tenant's source, if a render at this scale needs it. Call it before taking a slot. */
  async prefetch(
    { location, resources }: OpenSource,
    scale: number,
    animated: boolean,
    kind?: RemoteKind,
  ): Promise<void> {
    if (!('asset' in location) || !location.asset.sourceId || location.original) return;
    if (animated || !proxyFor(location.picture, scale))
      location.original = resources.use(await this.fetched.borrow(location.asset, kind));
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
        return subject.asset.isUnchecked ? this.examine(subject.asset, resources) : { ...subject };
      case 'edit': {
        const picture = await this.edits.ensure(subject.asset, subject.recipe);
        return { picture, key: fileKeys(subject.asset).edit(subject.recipe.digest) };
      }
      case 'still':
        return this.draw(subject.asset, moment);
      case 'remote':
        return this.fetch(subject.url, 'picture', resources);
      case 'object': {
        const bytes = await this.download(subject.key, resources);
        return { bytes, picture: await inspect(bytes, this.settings.maxSourcePixels) };
      }
    }
  }

  /** No hash vouches for these bytes yet, so the render goes by their own header. */
  private async examine(asset: ServedAsset, resources: AsyncDisposableStack): Promise<SourceLocation> {
    const original = resources.use(await this.fetched.borrow(asset));
    return { asset, original, picture: (await original.examine()).picture };
  }

  /** Drawing a page or a frame takes a slow place in the render pool. */
  private async draw(asset: ServedAsset, moment: PageOrTime): Promise<SourceLocation> {
    using _slot = await this.pool.take({ bytes: Math.min(stillBytes, this.pool.maxBytes), slow: true });
    const bytes = await this.stills.at(asset, moment);
    return { bytes, picture: await inspect(bytes, this.settings.maxSourcePixels) };
  }

  /** Fetching takes no place in the render pool, where a slow server would hold up everyone's renders. */
  private async fetch(url: string, kind: RemoteKind, resources: AsyncDisposableStack): Promise<SourceLocation> {
    resources.use(await this.fetched.takeTurn(kind));
    const { maxFetchBytes: maxBytes, maxFetchSeconds: seconds, maxSourcePixels } = this.settings;
    const { body } = await this.outbound.get(url, { maxBytes, seconds });
    const { bytes } = resources.use(await this.fetched.spool(body));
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
    if (!proxy && location.original)
      return this.loadFetched(location.asset, location.original, picture, scale, animated);
    if (!proxy) {
      const isLarge = location.asset.size > maxBufferedBytes;
      const original = await (isLarge ? this.download(keys.original, resources, -1) : this.objects.read(keys.original));
      return { source: await load(original, picture, { animated }) };
    }
    const key = keys.proxy(proxy.name);
    const context = async (): Promise<Pixels> => decodePixels(await this.objects.read(key));
    if (this.isWorthKeeping(key, proxy)) return { source: await this.decoded.forceFetch(key, { context }) };
    return { source: await this.download(key, resources), proxy };
  }

  /** Until ingest has made its proxies, a picture that is wanted in several sizes is decoded once. */
  private async loadFetched(
    asset: ServedAsset,
    original: Borrowed,
    picture: Picture,
    scale: number,
    animated: boolean,
  ): Promise<LoadedSource> {
    const width = asset.isUnchecked && !animated ? original.demand.sharedWidth() : undefined;
    const shared = width === undefined ? undefined : interimProxy(picture, width);
    const proxy = shared && proxyFor({ ...picture, proxies: [shared] }, scale);
    if (!proxy) return { source: await load(original.bytes, picture, { animated }) };
    const context = (): Promise<Pixels> => decodeProxy(original.bytes, picture, proxy);
    return { source: await this.decoded.forceFetch(`${asset.fileId}/${proxy.width}x${proxy.height}`, { context }) };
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
