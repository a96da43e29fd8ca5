import type { FastifyReply } from 'fastify';
import { Injectable } from '@nestjs/common';
import { originalOf, type ServedAsset } from '#assets';
import { BandwidthMeter } from '#billing';
import type { Format } from '#imaging';
import { sniff } from '#imaging/types';
import { attachment, Exchange, hasVersion, narrowCors, ObjectStore, PartyQuota, sendObject, Settings } from '#platform';
import { DeliveryAuthorizer, type Authorization, type DeliveryRequest } from '../access/delivery-authorizer.js';
import { RenderCache } from '../cache/render-cache.js';
import { Redirects, sendOnward } from '../links/redirects.js';
import { acceptedFormats } from '../parameters/plan.js';
import { RenderPlanner, type PlannedRender } from '../render/render-planner.js';
import { cachingHeaders, downloadName, endOf } from './headers.js';
import { HotUrlCache, type HotUrl } from './hot-url-cache.js';
import { asksForVideo, MediaDelivery, type VideoRequest } from './media-delivery.js';
import { PublicOriginals } from './public-originals.js';

interface Delivery extends Pick<HotUrl, 'epoch' | 'until'> {
  incoming: DeliveryRequest;
  authorization: Authorization;
  asset?: ServedAsset;
  name: string;
}

/** A browser would draw the pictures that a web page embeds, and moderation cannot look at those. */
const showsUnmoderated = ({ config, mimeType }: ServedAsset): boolean =>
  config.content_moderation && /[/+](html|xml)$/.test(mimeType);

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
    private readonly objects: ObjectStore,
    private readonly authorizer: DeliveryAuthorizer,
    private readonly redirects: Redirects,
    private readonly planner: RenderPlanner,
    private readonly cache: RenderCache,
    private readonly hotUrls: HotUrlCache,
    private readonly bandwidth: BandwidthMeter,
    private readonly videos: MediaDelivery,
    private readonly originals: PublicOriginals,
  ) {}

  async ofAsset(
    id: string,
    incoming: DeliveryRequest,
    reply: FastifyReply,
    part?: VideoRequest['part'],
  ): Promise<void> {
    const stamp = this.hotUrls.stamp();
    const { asset, ...authorization } = await this.authorizer.toAsset(id, incoming);
    narrowCors(reply, authorization.tenant.allowedOrigins);
    const { picture } = asset;
    const { request } = authorization;
    const video = { asset, authorization, incoming, part };
    if (part ?? asksForVideo(request, asset)) return this.videos.sendRender(video, reply);
    if (request.generative?.async) return sendOnward(reply, await this.redirects.toJob(asset, authorization, incoming));
    const planned = await this.plan(asset, authorization, acceptedFormats(reply.request.headers.accept));
    if (planned)
      return this.send(planned, { ...stamp, incoming, authorization, asset, name: asset.originalName }, reply);
    if (asset.media) return this.videos.sendOriginal(video, asset.media, reply);
    const headers = cachingHeaders(this.settings, incoming, authorization, asset);
    const file = { ...originalOf(asset), ...(picture && { name: downloadName(asset.originalName, picture.format) }) };
    this.bandwidth.watch(reply.raw, { tenant: asset.tenantId, userId: asset.userId, anonymous: !incoming.caller });
    await sendObject(reply.headers(headers), this.objects, file, {
      inline: !request.download && !showsUnmoderated(asset),
      cacheControl: headers['cache-control'],
    });
  }

  async ofRemote(incoming: DeliveryRequest, reply: FastifyReply): Promise<void> {
    const stamp = this.hotUrls.stamp();
    const authorization = await this.authorizer.toRemote(incoming);
    narrowCors(reply, authorization.tenant.allowedOrigins);
    const own = await this.redirects.toOwnAsset(authorization, incoming);
    if (own) return sendOnward(reply, own);
    const accepted = acceptedFormats(reply.request.headers.accept);
    const planned = this.planner.ofRemote(authorization.url, authorization, accepted);
    const name = authorization.url.pathname.split('/').pop() ?? '';
    await this.send(planned, { ...stamp, incoming, authorization, name }, reply);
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
    { incoming, authorization, asset, name, epoch, until }: Delivery,
    reply: FastifyReply,
  ): Promise<void> {
    const { request } = reply;
    const caching = { ...cachingHeaders(this.settings, incoming, authorization, asset), etag: `"${planned.digest}"` };
    if (hasVersion(request.headers, caching.etag)) return reply.code(304).headers(caching).send();

    const { bytes, origin } = await this.cache.get(planned);
    // A render of a file that has been replaced meanwhile must not come after those of the new one.
    if (asset && (await this.hotUrls.isReplaced(asset, epoch))) return this.ofAsset(asset.id, incoming, reply);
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
    if (!incoming.caller && bytes.length <= maxHotBytes) {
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
