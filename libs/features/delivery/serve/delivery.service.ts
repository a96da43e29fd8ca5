import type { FastifyReply } from 'fastify';
import { Injectable } from '@nestjs/common';
import { OriginalChanged, originalOf, type ServedAsset } from '#assets';
import { BandwidthMeter } from '#billing';
import type { Format } from '#imaging';
import { sniff } from '#imaging/types';
import {
  attachment,
  Exchange,
  Forbidden,
  hasVersion,
  NotFound,
  narrowCors,
  PartyQuota,
  sendObject,
  Settings,
  type ObjectStore,
  type StoredFile,
} from '#platform';
import { AssetAccessLookup } from '../access/asset-access-lookup.js';
import { DeliveryAuthorizer, type Authorization, type DeliveryRequest } from '../access/delivery-authorizer.js';
import { awaitsFaces, GateWaiter } from '../access/gate-waiter.js';
import { RenderCache } from '../cache/render-cache.js';
import { Redirects, sendOnward } from '../links/redirects.js';
import { acceptedFormats, seeksFaces } from '../parameters/plan.js';
import { RenderPlanner, type PlannedRender } from '../render/render-planner.js';
import { cachingHeaders, downloadName, endOf, renamed } from './headers.js';
import { HotUrlCache, type HotUrl } from './hot-url-cache.js';
import { asksForVideo, MediaDelivery, type VideoRequest } from './media-delivery.js';
import { PublicOriginals } from './public-originals.js';
import { SourceDelivery } from './source-delivery.js';
import { UncheckedPictures } from './unchecked-pictures.js';

interface Delivery extends Pick<HotUrl, 'epoch' | 'until'> {
  incoming: DeliveryRequest;
  authorization: Authorization;
  asset?: ServedAsset;
  name: string;
  resources?: DisposableStack;
  /** It is a `default`, or a picture that ingest has not come to. */
  isProvisional?: boolean;
}

interface AssetOptions {
  part?: VideoRequest['part'];
  resources?: DisposableStack;
  /** The asset has just been brought in line with its source. */
  isRepeat?: true;
}

/** A browser would draw the pictures that a web page embeds, and moderation cannot look at those. */
const showsUnmoderated = ({ config, mimeType }: ServedAsset): boolean =>
  config.content_moderation && /[/+](html|xml)$/.test(mimeType);

const provisionalSeconds = 60;
const maxUnreadBytes = 64 * 1024 ** 2;
/** A larger render always goes the long way, where it is counted until it has been read. */
const maxHotBytes = 512 * 1024;

/** A request at the edge: access first, then the cache, then a render. */
@Injectable()
export class DeliveryService {
  /** A render stays in memory until its client has read it. */
  private readonly unread = new PartyQuota('unread renders', maxUnreadBytes, 'Read your earlier renders first');

  constructor(
    private readonly settings: Settings,
    private readonly authorizer: DeliveryAuthorizer,
    private readonly lookup: AssetAccessLookup,
    private readonly redirects: Redirects,
    private readonly planner: RenderPlanner,
    private readonly cache: RenderCache,
    private readonly hotUrls: HotUrlCache,
    private readonly bandwidth: BandwidthMeter,
    private readonly videos: MediaDelivery,
    private readonly originals: PublicOriginals,
    private readonly sources: SourceDelivery,
    private readonly unchecked: UncheckedPictures,
    private readonly gates: GateWaiter,
  ) {}

  /** With no id, the URL names nothing, and may have a `default`. `resources` are given up before the answer is sent. */
  async ofAsset(
    id: string | undefined,
    incoming: DeliveryRequest,
    reply: FastifyReply,
    { part, resources: given, isRepeat }: AssetOptions = {},
  ): Promise<void> {
    using resources = given ?? new DisposableStack();
    try {
      await this.attempt(id, incoming, reply, { part, resources, isRepeat });
    } catch (error) {
      resources.dispose();
      if (isRepeat || !(await this.hasBeenMended(id, error))) throw error;
      await this.ofAsset(id, incoming, reply, { part, isRepeat: true });
    }
  }

  async ofRemote(incoming: DeliveryRequest, reply: FastifyReply): Promise<void> {
    const stamp = this.hotUrls.stamp();
    const authorization = await this.authorizer.toRemote(incoming);
    narrowCors(reply, authorization.tenant.allowedOrigins);
    const own = await this.redirects.toOwnAsset(authorization, incoming);
    if (own) return sendOnward(reply, own);
    const accepted = acceptedFormats(reply.request.headers.accept);
    const planned = this.planner.ofRemote(authorization.url, authorization, accepted);
    const name = incoming.translation?.fileName ?? authorization.url.pathname.split('/').pop() ?? '';
    await this.send(planned, { ...stamp, incoming, authorization, name }, reply);
  }

  private async attempt(
    id: string | undefined,
    incoming: DeliveryRequest,
    reply: FastifyReply,
    { part, resources, isRepeat }: AssetOptions & { resources: DisposableStack },
  ): Promise<void> {
    const stamp = this.hotUrls.stamp();
    const { asset: known, isDefault, ...admitted } = await this.authorizer.toAsset(id, incoming);
    narrowCors(reply, admitted.tenant.allowedOrigins);
    const freshness = known.sourceId ? await this.sources.revalidate(known) : undefined;
    if (freshness?.hasChanged && !isRepeat)
      return this.attempt(id, incoming, reply, { part, resources, isRepeat: true });

    const latest = await this.gates.withFaces(known, admitted.request);
    const asset = latest.deliverable
      ? latest
      : ((await this.unchecked.examine(latest, admitted.request, resources)) ?? (await this.gates.passed(latest)));
    // Nothing purges a stand-in when the picture comes, or a crop when its faces are found.
    const isProvisional = isDefault ?? asset.isUnchecked;
    const mayChange = isProvisional ?? (seeksFaces(admitted.request) && awaitsFaces(asset));
    const maxAge = Math.min(freshness?.maxAge ?? Infinity, mayChange ? provisionalSeconds : Infinity);
    const authorization = { ...admitted, maxAge };
    const name = renamed(asset.originalName, incoming.translation?.fileName);
    const delivery = { ...stamp, incoming, authorization, name, resources, isProvisional };
    await this.answer({ ...delivery, asset: { ...asset, originalName: name } }, reply, part);
  }

  /** Where a source's file has changed under a request, or had failed its ingest, the source may have a good one now. */
  private async hasBeenMended(id: string | undefined, error: unknown): Promise<boolean> {
    const isRefused = error instanceof NotFound || error instanceof Forbidden;
    const asset = id && (isRefused || error instanceof OriginalChanged) ? await this.lookup.asset(id) : undefined;
    if (!asset?.sourceId) return false;
    if (isRefused)
      return asset.status === 'failed' && !asset.trashedAt && (await this.sources.revalidate(asset)).hasChanged;
    await this.sources.awaitCheck(asset);
    return true;
  }

  private async answer(
    delivery: Delivery & { asset: ServedAsset },
    reply: FastifyReply,
    part?: VideoRequest['part'],
  ): Promise<void> {
    const { asset, authorization, incoming, name } = delivery;
    const { request } = authorization;
    if (incoming.translation?.isVerbatim) return this.sendStored(originalOf(asset), delivery, reply);
    const video = (): VideoRequest => ({
      asset,
      authorization,
      incoming: this.redirects.byId(asset.id, incoming, authorization),
      part,
    });
    if (part ?? asksForVideo(request, asset)) return this.videos.sendRender(video(), reply);
    if (request.generative?.async) return sendOnward(reply, await this.redirects.toJob(asset, authorization, incoming));
    const planned = await this.plan(asset, authorization, acceptedFormats(reply.request.headers.accept));
    if (planned) return this.send(planned, delivery, reply);
    if (asset.media) return this.videos.sendOriginal(video(), asset.media, reply);
    const named = asset.picture && { name: downloadName(name, asset.picture.format) };
    await this.sendStored({ ...originalOf(asset), ...named }, delivery, reply);
  }

  private async sendStored(
    file: StoredFile,
    { asset, authorization, incoming, resources }: Delivery & { asset: ServedAsset },
    reply: FastifyReply,
  ): Promise<void> {
    const headers = cachingHeaders(this.settings, incoming, authorization, asset);
    const open: ObjectStore['open'] = (_, range) =>
      this.originals.open(asset, range).finally(() => resources?.dispose());
    this.bandwidth.watch(reply.raw, { tenant: asset.tenantId, userId: asset.userId, anonymous: !incoming.caller });
    await sendObject(reply.headers(headers), { open }, file, {
      inline: !authorization.request.download && !showsUnmoderated(asset),
      cacheControl: headers['cache-control'],
    });
  }

  /** Undefined where the stored file is itself the answer. */
  private async plan(
    asset: ServedAsset,
    authorization: Authorization,
    accepted: Format[],
  ): Promise<PlannedRender | undefined> {
    const { picture } = asset;
    const planned = this.planner.ofAsset(asset, authorization, accepted);
    if (planned || !picture || (await this.originals.isBare(asset, picture))) return planned;
    return this.planner.ofAsset({ ...asset, picture: { ...picture, plain: false } }, authorization, accepted);
  }

  private async send(
    planned: PlannedRender,
    { incoming, authorization, asset, name, epoch, until, resources, isProvisional }: Delivery,
    reply: FastifyReply,
  ): Promise<void> {
    const { request } = reply;
    const caching = { ...cachingHeaders(this.settings, incoming, authorization, asset), etag: `"${planned.digest}"` };
    if (hasVersion(request.headers, caching.etag)) return reply.code(304).headers(caching).send();

    const { bytes, origin } = await this.cache.get(planned);
    resources?.dispose();
    // A render of a file that has been replaced meanwhile must not come after those of the new one.
    if (asset && !isProvisional && (await this.hotUrls.isReplaced(asset, epoch)))
      return this.ofAsset(asset.id, incoming, reply);
    const exchange = Exchange.of(request);
    exchange.hold(this.unread.take(exchange.party, bytes.length));
    const { id: tenant, allowedOrigins } = authorization.tenant;
    const payer = { tenant, userId: asset?.userId ?? incoming.caller?.userId ?? 'system', anonymous: !incoming.caller };
    if (request.method === 'GET') this.bandwidth.count(payer, bytes.length);
    const mimeType = (await sniff(bytes)) ?? 'application/octet-stream';
    const headers = {
      ...caching,
      'content-type': mimeType,
      'content-length': String(bytes.length),
      ...(authorization.request.download && {
        'content-disposition': attachment(downloadName(name, mimeType.replace(/^.*\//, ''))),
      }),
    };
    if (!incoming.caller && !isProvisional && bytes.length <= maxHotBytes) {
      const accept = authorization.request.format === 'auto' ? (request.headers.accept ?? '') : undefined;
      this.hotUrls.remember(request.url, {
        key: planned.key,
        headers: { ...headers, 'x-cache': 'HIT memory' },
        epoch,
        subjects: [
          tenant,
          asset?.id ?? [],
          authorization.request.backgroundId ?? [],
          ...authorization.overlays.keys(),
        ].flat(),
        until: Math.min(until, endOf(incoming, authorization, asset)),
        accept,
        origin: allowedOrigins?.length ? (incoming.origin ?? '') : undefined,
        payer,
      });
    }
    await reply.headers({ ...headers, 'x-cache': origin === 'rendered' ? 'MISS' : `HIT ${origin}` }).send(bytes);
  }
}
