import { Injectable } from '@nestjs/common';
import type { ServedAsset } from '#assets';
import { ChargeBuffer, isLimited, LimitedCharges, onceAMonth, type Payer } from '#billing';
import {
  detailFor,
  drawMarks,
  findContent,
  layOut,
  mayHaveAlpha,
  memoryFor,
  memoryToDecode,
  passesOf,
  proxyFor,
  render,
  type Layout,
  type Picture,
  type Pixels,
  type Rectangle,
  type RenderPlan,
} from '#imaging';
import { histogram, RateLimits, Settings, Unavailable, type Size } from '#platform';
import { defaultUserOf } from '#tenants';
import type { Authorization } from '../access/delivery-authorizer.js';
import type { RenderPlace } from '../cache/stored-renders.js';
import { isRemote } from '../parameters/layers.js';
import { autoQuality } from '../parameters/plan.js';
import type { PlannedRender } from './render-planner.js';
import { RenderPool, type Workload } from './render-pool.js';
import { overlayScale, SourceLoader, type OpenSource } from './source-loader.js';
import { planOf, type Subject } from './subject.js';

const renderSeconds = histogram('render_seconds', 'Time to make a render, without its wait.', ['format']);

/** An overlay's pixels, at the 2048 px that it is reduced to. */
const overlayBytes = 4 * 2048 ** 2;

export interface Rendered {
  bytes: Buffer;
  /** Storing it would cost about as much as rendering it again. */
  cheap: boolean;
}

interface SizedPlan {
  plan: RenderPlan;
  layout: Layout;
  workload: Workload;
  cheap: Rendered['cheap'];
}

/** Carries out a plan in the render pool, and charges for it. */
@Injectable()
export class Renderer {
  constructor(
    private readonly settings: Settings,
    private readonly sources: SourceLoader,
    private readonly pool: RenderPool,
    private readonly limitedCharges: LimitedCharges,
    private readonly charges: ChargeBuffer,
    private readonly limits: RateLimits,
  ) {}

  /** A render that is in no cache. */
  async render({
    subject,
    authorization,
    accepted,
    digest,
  }: Omit<PlannedRender, keyof RenderPlace>): Promise<Rendered> {
    if (subject.asset && !authorization.authorized) await this.limitAnonymous(subject.asset);
    await using source = await this.sources.open(subject, authorization);
    const planWith = (content?: Rectangle): RenderPlan =>
      planOf(subject, source.picture, authorization.request, accepted, content);

    const payer = payerOf(subject, authorization);
    // Once a month, so that a render which two replicas both make is still one charge.
    const usage = { type: 'render', quantity: 1, once: onceAMonth(digest) } as const;
    const hasLimit = isLimited(authorization.tenant);
    if (hasLimit) await this.limitedCharges.assertRoom({ ...payer, ...usage });

    const sized = this.affordable(source.picture, planWith(), authorization);
    // How much detail a trimmed picture needs is known only once it has been looked at.
    const scale = sized.plan.trim ? 1 : detailFor(sized.plan, sized.layout);
    await this.sources.prefetch(source, scale, sized.layout.frames > 1);
    const images = await this.remoteOverlays(authorization);
    const bytes = await this.draw(source, sized, planWith, images, authorization);

    if (hasLimit) await this.limitedCharges.charge({ ...payer, ...usage });
    else this.charges.add(payer, usage);
    return { bytes, cheap: sized.cheap || !subject.asset || subject.asset.isUnchecked === true };
  }

  /** A plan's text, layers and watermark alone, as a transparent PNG. */
  async marks(
    plan: Pick<RenderPlan, 'layers' | 'watermark'>,
    size: Size,
    authorization: Authorization,
  ): Promise<Buffer> {
    const images = await this.remoteOverlays(authorization);
    const bytes = 4 * size.width * size.height * (2 + (plan.layers?.length ?? 0)) + memoryForOverlays(authorization);
    using _slot = await this.pool.take({ bytes, slow: false });
    await this.addOwnOverlays(images, authorization);
    return await drawMarks(plan, size, images);
  }

  private async limitAnonymous({ id }: ServedAsset): Promise<void> {
    const limit = this.settings.unsignedRendersPerMinute;
    const { allowed, resetSeconds } = await this.limits.take(`renders:${id}`, limit, 60);
    if (!allowed)
      throw new Unavailable(`This asset is past the limit of ${limit} new renders a minute through unsigned URLs`, {
        retryAfterSeconds: resetSeconds,
      });
  }

  private async draw(
    source: OpenSource,
    sized: SizedPlan,
    planWith: (content: Rectangle) => RenderPlan,
    images: Map<string, Pixels>,
    authorization: Authorization,
  ): Promise<Buffer> {
    const { format, quality, trim } = sized.plan;
    using _slot = await this.pool.take(sized.workload);
    const stopTimer = renderSeconds.startTimer({ format });
    await this.addOwnOverlays(images, authorization);
    const content = trim && (await this.contentOf(source, trim));
    const plan = content ? { ...planWith(content), format, quality } : sized.plan;
    const layout = content ? layOut(plan, source.picture, this.settings, content) : sized.layout;
    const loaded = await this.sources.load(source, detailFor(plan, layout), layout.frames > 1);
    const bytes = await render({ ...loaded, picture: source.picture, images }, plan, layout, this.settings);
    stopTimer();
    return bytes;
  }

  private async contentOf(source: OpenSource, trim: RenderPlan['trim']): Promise<Rectangle> {
    const { picture } = source;
    const copy = await this.sources.load(source, Math.min(1, 2048 / picture.width, 4096 / picture.height));
    return findContent(copy.source, picture, copy.proxy, trim);
  }

  private sized(picture: Picture, plan: RenderPlan, authorization: Authorization): SizedPlan {
    const layout = layOut(plan, picture, this.settings);
    const bytes = memoryFor(picture, plan, layout, authorization.request.cutout) + memoryForOverlays(authorization);
    const start = (layout.frames === 1 && !plan.trim && proxyFor(picture, detailFor(plan, layout))) || picture;
    const inputPixels = start.width * start.height;
    const outputPixels =
      layout.frames *
      Math.max(...passesOf(plan, layout).map((pass) => pass.layout.output.width * pass.layout.output.height));
    const { resize, format, quality, ...effects } = plan;
    const slow = format === 'avif' || layout.frames > 1 || inputPixels > 30e6 || outputPixels > 4e6;
    const cheap =
      format === 'jpeg' && Math.max(inputPixels, outputPixels) <= 1.3e6 && Object.keys(effects).length === 0;
    return { plan, layout, workload: { bytes, slow }, cheap };
  }

  /** `fmt=auto` leaves the format to us, so a still that would not fit in memory as AVIF or WebP gets an older one. */
  private affordable(picture: Picture, plan: RenderPlan, authorization: Authorization): SizedPlan {
    const { format, quality } = authorization.request;
    const wanted = this.sized(picture, plan, authorization);
    if (format !== 'auto' || picture.frames > 1 || wanted.workload.bytes <= this.pool.maxBytes) return wanted;
    const older: RenderPlan = mayHaveAlpha(picture, plan, wanted.layout)
      ? { ...plan, format: 'png' }
      : { ...plan, format: 'jpeg', quality: quality === 'auto' ? autoQuality.jpeg : plan.quality };
    return this.sized(picture, older, authorization);
  }

  /** Those that another server may have to send: URLs, and the assets of sources. */
  private async remoteOverlays({ request, overlays }: Authorization): Promise<Map<string, Pixels>> {
    const images = new Map<string, Pixels>();
    for (const name of request.images) {
      const asset = overlays.get(name);
      const place = isRemote(name) ? name : asset?.sourceId && asset.picture && { asset, picture: asset.picture };
      if (!place) continue;
      await using overlay = await this.sources.openOverlay(place);
      await this.sources.prefetch(overlay, overlayScale(overlay.picture), false, 'overlay');
      using _slot = await this.pool.take({ bytes: overlayBytes + memoryToDecode(overlay.picture), slow: false });
      images.set(name, await this.sources.loadOverlay(overlay));
    }
    return images;
  }

  private async addOwnOverlays(images: Map<string, Pixels>, { overlays }: Authorization): Promise<void> {
    for (const [id, asset] of overlays) {
      if (!asset.picture || images.has(id)) continue;
      await using overlay = await this.sources.openOverlay({ asset, picture: asset.picture });
      images.set(id, await this.sources.loadOverlay(overlay));
    }
  }
}

function payerOf({ asset }: Subject, { tenant, authorized }: Authorization): Payer {
  const userId = asset?.userId ?? defaultUserOf(tenant);
  return { tenant: tenant.id, userId, anonymous: !authorized };
}

/** All are held together. The tenant's own are decoded one after another, within the render. */
function memoryForOverlays({ request, overlays }: Authorization): number {
  const decoding = Array.from(overlays.values(), ({ picture }) =>
    picture && !proxyFor(picture, overlayScale(picture)) ? memoryToDecode(picture) : 0,
  );
  return overlayBytes * request.images.length + Math.max(0, ...decoding);
}
