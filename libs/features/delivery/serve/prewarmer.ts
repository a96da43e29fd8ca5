import { Injectable } from '@nestjs/common';
import type { Asset, ServedAsset } from '#assets';
import { StageExecutor } from '#ingest';
import { JobRegistry } from '#jobs';
import { Tenants } from '#tenants';
import { DeliveryAuthorizer, type Authorization } from '../access/delivery-authorizer.js';
import { RenderCache } from '../cache/render-cache.js';
import { parsePrewarmList, withFocalPoint } from '../parameters/request.js';
import { RenderPlanner } from '../render/render-planner.js';
import { asksForVideo, MediaDelivery } from './media-delivery.js';

/** The `prewarm` stage, which runs in the edge. It makes the renders that `render_on_upload` lists, before anyone asks for them. */
@Injectable()
export class Prewarmer {
  constructor(
    private readonly tenants: Tenants,
    private readonly authorizer: DeliveryAuthorizer,
    private readonly planner: RenderPlanner,
    private readonly cache: RenderCache,
    private readonly videos: MediaDelivery,
    handlers: JobRegistry,
    stages: StageExecutor,
  ) {
    stages.register('prewarm', { run: ({ asset }) => this.warm(asset).then(() => ({})) });
    // The API cannot count on reaching the edge at its public address, so it asks for an agent's thumbnail this way.
    handlers.onRpc('render.thumbnail', async ({ tenant, assetId }) => {
      const { asset, ...authorization } = await authorizer.toOwner(assetId, {
        pairs: [...new URLSearchParams('w=512&h=512&fit=inside&no_enlarge=true&fmt=webp&q=70')],
        caller: { tenant },
      });
      const planned = planner.ofAsset(asset, authorization, []);
      return { thumbnail: planned ? (await cache.get(planned)).bytes.toString('base64') : '' };
    });
  }

  /** Gives the render of a picture. A video is only ordered, and a file that is sent as it is needs nothing. */
  async warmOne(asset: ServedAsset, authorization: Authorization): Promise<Buffer | undefined> {
    if (asksForVideo(authorization.request, asset)) {
      await this.videos.warm(asset, authorization);
      return undefined;
    }
    // `fmt=auto` is warmed for what current browsers accept.
    const planned = this.planner.ofAsset(asset, authorization, ['avif', 'webp']);
    return planned && this.cache.warm(planned);
  }

  private async warm(asset: Asset): Promise<void> {
    const tenant = await this.tenants.find(asset.tenantId);
    if (!tenant) return;
    for (const pairs of parsePrewarmList(asset.config.render_on_upload ?? '')) {
      const admitted = await this.authorizer.admit(tenant, { pairs }, 'valid');
      const authorization = { ...admitted, request: withFocalPoint(admitted.request, asset.focalPoint) };
      await this.warmOne(asset, authorization);
    }
  }
}
