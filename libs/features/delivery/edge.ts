import { Module, type DynamicModule, type Type } from '@nestjs/common';
import { AssetsModule } from '#assets';
import { BillingModule } from '#billing';
import { DerivedModule } from '#derived';
import { StillsModule } from '#derived/worker';
import { EditsModule } from '#generation';
import { PipelineModule } from '#ingest';
import { StageRunnerModule } from '#ingest/worker';
import { TenantsModule } from '#tenants';
import { AssetAccessLookup } from './access/asset-access-lookup.js';
import { DeliveryAuthorizer } from './access/delivery-authorizer.js';
import { GateWaiter } from './access/gate-waiter.js';
import { Backgrounds } from './backgrounds/backgrounds.js';
import { RenderCache } from './cache/render-cache.js';
import { StoredRenders } from './cache/stored-renders.js';
import { EditStatuses } from './links/edit-statuses.js';
import { Redirects } from './links/redirects.js';
import { FetchedOriginals } from './render/fetched-originals.js';
import { RenderPlanner } from './render/render-planner.js';
import { RenderPool } from './render/render-pool.js';
import { Renderer } from './render/renderer.js';
import { SourceLoader } from './render/source-loader.js';
import { CachedAccessLookup } from './serve/cached-access-lookup.js';
import { DeliveryService } from './serve/delivery.service.js';
import { EdgeController } from './serve/edge.controller.js';
import { HotUrlCache } from './serve/hot-url-cache.js';
import { PathDelivery } from './serve/path-delivery.js';
import { Prewarmer } from './serve/prewarmer.js';
import { PublicOriginals } from './serve/public-originals.js';
import { UncheckedPictures } from './serve/unchecked-pictures.js';
import { Transformations } from './transformations/transformations.js';

export { GateWaiter } from './access/gate-waiter.js';
export { FetchedOriginals } from './render/fetched-originals.js';
export { Renderer } from './render/renderer.js';
export { CachedAccessLookup } from './serve/cached-access-lookup.js';
export { DeliveryService } from './serve/delivery.service.js';
export { HotUrlCache } from './serve/hot-url-cache.js';
export { PathDelivery } from './serve/path-delivery.js';
export { Prewarmer } from './serve/prewarmer.js';

const providers = [CachedAccessLookup, DeliveryAuthorizer, FetchedOriginals, GateWaiter, Renderer, RenderPool];

/** What the edge's pictures and videos both need. */
@Module({
  imports: [AssetsModule, BillingModule, DerivedModule, EditsModule, PipelineModule, StillsModule, TenantsModule],
  providers: [
    ...providers,
    { provide: AssetAccessLookup, useExisting: CachedAccessLookup },
    Backgrounds,
    SourceLoader,
    Transformations,
  ],
  exports: [...providers, AssetAccessLookup],
})
export class RenderModule {}

@Module({
  imports: [BillingModule, EditsModule, RenderModule, StageRunnerModule, TenantsModule],
  controllers: [EdgeController],
  providers: [
    DeliveryService,
    EditStatuses,
    HotUrlCache,
    PathDelivery,
    Prewarmer,
    PublicOriginals,
    Redirects,
    RenderCache,
    RenderPlanner,
    StoredRenders,
    UncheckedPictures,
  ],
  exports: [DeliveryService, PathDelivery, Prewarmer],
})
export class EdgeModule {
  /** `media` exports a `MediaDelivery`, and `sources` a `SourceDelivery`. */
  static with(media: Type, sources: Type): DynamicModule {
    return { module: EdgeModule, imports: [media, sources] };
  }
}
