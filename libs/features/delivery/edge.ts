import { Module } from '@nestjs/common';
import { AssetsModule } from '#assets';
import { BillingModule } from '#billing';
import { DerivedModule } from '#derived';
import { EditsModule } from '#generation';
import { useFonts } from '#imaging';
import { JobsModule } from '#jobs';
import { Settings } from '#platform';
import { CutoutsModule } from '#previews';
import { PreviewsModule } from '#previews/worker';
import { TenantsModule } from '#tenants';
import { AssetAccessLookup } from './access/asset-access-lookup.js';
import { DeliveryAuthorizer } from './access/delivery-authorizer.js';
import { Backgrounds } from './backgrounds/backgrounds.js';
import { RenderCache } from './cache/render-cache.js';
import { StoredRenders } from './cache/stored-renders.js';
import { EditStatuses } from './links/edit-statuses.js';
import { Redirects } from './links/redirects.js';
import { RenderPlanner } from './render/render-planner.js';
import { RenderPool } from './render/render-pool.js';
import { Renderer } from './render/renderer.js';
import { SourceLoader } from './render/source-loader.js';
import { CachedAccessLookup } from './serve/cached-access-lookup.js';
import { DeliveryService } from './serve/delivery.service.js';
import { EdgeController } from './serve/edge.controller.js';
import { HotUrlCache } from './serve/hot-url-cache.js';
import { Prewarmer } from './serve/prewarmer.js';
import { PublicOriginals } from './serve/public-originals.js';
import { Transformations } from './transformations/transformations.js';
import { Transcodes } from './video/transcodes.js';
import { VideoDelivery } from './video/video-delivery.js';
import { VideoResponder } from './video/video-responder.js';

export { CachedAccessLookup } from './serve/cached-access-lookup.js';
export { HotUrlCache } from './serve/hot-url-cache.js';
export { Prewarmer } from './serve/prewarmer.js';

@Module({
  imports: [
    AssetsModule,
    BillingModule,
    CutoutsModule,
    DerivedModule,
    EditsModule,
    JobsModule,
    PreviewsModule,
    TenantsModule,
  ],
  exports: [Prewarmer],
  controllers: [EdgeController],
  providers: [
    CachedAccessLookup,
    { provide: AssetAccessLookup, useExisting: CachedAccessLookup },
    DeliveryAuthorizer,
    Backgrounds,
    EditStatuses,
    RenderPlanner,
    Redirects,
    Transformations,
    DeliveryService,
    HotUrlCache,
    Prewarmer,
    RenderCache,
    StoredRenders,
    Renderer,
    SourceLoader,
    RenderPool,
    PublicOriginals,
    Transcodes,
    VideoDelivery,
    VideoResponder,
  ],
})
export class EdgeModule {
  constructor(settings: Settings) {
    useFonts(settings.fonts);
  }
}
