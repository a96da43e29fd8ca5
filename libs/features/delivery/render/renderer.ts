import { Injectable } from '@nestjs/common';
import { isLimited, LimitedCharges, ChargeBuffer, onceAMonth } from '#billing';
import {
  drawMarks,
  findContent,
  layOut,
  mayHaveAlpha,
  memoryFor,
  memoryToDecode,
  proxyFor,
  render,
  type Layout,
  type Picture,
  type Pixels,
  type RenderPlan,
  type Size,
} from '#imaging';
import { histogram, Settings } from '#platform';
import type { Authorization } from '../access/delivery-authorizer.js';
import type { Rendered } from '../cache/render-cache.js';
import { isRemote } from '../parameters/layers.js';
import { autoQuality } from '../parameters/plan.js';
import { overlayScale, SourceLoader, type SourceProvider } from './source-loader.js';
import { RenderPool } from './render-pool.js';

const renderSeconds = histogram('render_seconds', 'Time to make a render, without its wait.', ['format']);

/** An overlay's pixels, at the 2048 px that it is reduced to. */
const overlayBytes = 4 * 2048 ** 2;

interface SizedPlan {
  plan: RenderPlan;
  layout: Layout;
  /** Of memory, in bytes. */
  need: number;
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
  ) {}

  async make(
    picture: Picture,
    lend: SourceProvider,
    wanted: RenderPlan,
    authorization: Authorization,
    userId: string,
    digest: string,
  ): Promise<Rendered> {
    // Once a month, so that a render which two replicas both make is still one charge.
    const usage = { type: 'render', quantity: 1, once: onceAMonth(digest) } as const;
    const payer = { tenant: authorization.tenant.id, userId, anonymous: !authorization.authorized };
    const limited = isLimited(authorization.tenant);
    if (limited) await this.limitedCharges.assertRoom({ ...payer, ...usage });
    const images = await this.remoteOverlays(authorization);
    const { plan, layout: untrimmed, need } = this.affordable(picture, wanted, authorization);
    const { width, height } = untrimmed.output;
    const start = (untrimmed.frames === 1 && !plan.trim && proxyFor(picture, untrimmed.scale)) || picture;
    const outputPixels = width * height * untrimmed.frames;
    const slow =
      plan.format === 'avif' || untrimmed.frames > 1 || start.width * start.height > 30e6 || outputPixels > 4e6;

    const bytes = await this.pool.run({ bytes: need, slow }, async () => {
      const stopTimer = renderSeconds.startTimer({ format: plan.format });
      await this.addOwnOverlays(images, authorization);
      const trimScale = Math.min(1, 2048 / picture.width, 4096 / picture.height);
      const layout = plan.trim
        ? layOut(
            plan,
            picture,
            this.settings,
            await lend(trimScale, false, (copy, proxy) => findContent(copy, picture, proxy)),
          )
        : untrimmed;
      const result = await lend(layout.scale, layout.frames > 1, (source, proxy) =>
        render({ picture, source, proxy, images }, plan, layout, this.settings),
      );
      stopTimer();
      return result;
    });
    if (limited) await this.limitedCharges.charge({ ...payer, ...usage });
    else this.charges.add(payer, usage);
    const { resize, format, quality, ...effects } = plan;
    return {
      bytes,
      cheap:
        format === 'jpeg' &&
        start.width * start.height <= 1.3e6 &&
        outputPixels <= 1.3e6 &&
        Object.keys(effects).length === 0,
    };
  }

  /** A plan's text, layers and watermark alone, as a transparent PNG. */
  async marks(
    plan: Pick<RenderPlan, 'layers' | 'watermark'>,
    size: Size,
    authorization: Authorization,
  ): Promise<Buffer> {
    const images = await this.remoteOverlays(authorization);
    const bytes = 4 * size.width * size.height * (2 + (plan.layers?.length ?? 0)) + memoryForOverlays(authorization);
    return this.pool.run({ bytes, slow: false }, async () => {
      await this.addOwnOverlays(images, authorization);
      return drawMarks(plan, size, images);
    });
  }

  private sized(picture: Picture, plan: RenderPlan, authorization: Authorization): SizedPlan {
    const layout = layOut(plan, picture, this.settings);
    const need = memoryFor(picture, plan, layout, authorization.request.cutout) + memoryForOverlays(authorization);
    return { plan, layout, need };
  }

  /** `fmt=auto` leaves the format to us, so a still that would not fit in memory as AVIF or WebP gets an older one. */
  private affordable(picture: Picture, plan: RenderPlan, authorization: Authorization): SizedPlan {
    const { format, quality } = authorization.request;
    const wanted = this.sized(picture, plan, authorization);
    if (format !== 'auto' || picture.frames > 1 || wanted.need <= this.pool.maxBytes) return wanted;
    const older: RenderPlan = mayHaveAlpha(picture, plan)
      ? { ...plan, format: 'png' }
      : { ...plan, format: 'jpeg', quality: quality === 'auto' ? autoQuality.jpeg : plan.quality };
    return this.sized(picture, older, authorization);
  }

  private async remoteOverlays({ request }: Authorization): Promise<Map<string, Pixels>> {
    const images = new Map<string, Pixels>();
    for (const image of request.images.filter(isRemote)) {
      images.set(
        image,
        await this.sources.withRemote(image, 'overlay', (overlay, lend) =>
          this.pool.run({ bytes: overlayBytes + memoryToDecode(overlay), slow: false }, () =>
            SourceLoader.overlayFrom(overlay, lend),
          ),
        ),
      );
    }
    return images;
  }

  private async addOwnOverlays(images: Map<string, Pixels>, { overlays }: Authorization): Promise<void> {
    for (const [id, asset] of overlays) {
      if (asset.picture)
        images.set(id, await SourceLoader.overlayFrom(asset.picture, this.sources.ofAsset(asset, asset.picture)));
    }
  }
}

/** All are held together. The tenant's own are decoded one after another, within the render. */
function memoryForOverlays({ request, overlays }: Authorization): number {
  const decoding = Array.from(overlays.values(), ({ picture }) =>
    picture && !proxyFor(picture, overlayScale(picture)) ? memoryToDecode(picture) : 0,
  );
  return overlayBytes * request.images.length + Math.max(0, ...decoding);
}
