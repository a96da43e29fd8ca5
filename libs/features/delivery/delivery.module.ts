import { Module } from '@nestjs/common';
import { AssetsModule } from '#assets';
import { BillingModule } from '#billing';
import { DerivedModule } from '#derived';
import { EditsModule } from '#generation';
import { PipelineModule } from '#ingest';
import { TenantsModule } from '#tenants';
import { AssetAccessLookup } from './access/asset-access-lookup.js';
import { DeliveryAuthorizer } from './access/delivery-authorizer.js';
import { GateWaiter } from './access/gate-waiter.js';
import { PrewarmCheck } from './access/prewarm-check.js';
import { BackgroundsController } from './backgrounds/backgrounds.controller.js';
import { Backgrounds } from './backgrounds/backgrounds.js';
import { DownloadsController } from './downloads/downloads.controller.js';
import { Downloads } from './downloads/downloads.js';
import { EditStatuses } from './links/edit-statuses.js';
import { LinkGate } from './links/link-gate.js';
import { LinksController } from './links/links.controller.js';
import { Redirects } from './links/redirects.js';
import { Signer } from './links/signer.js';
import { TransformationsController } from './transformations/transformations.controller.js';
import { Transformations } from './transformations/transformations.js';

@Module({
  imports: [AssetsModule, BillingModule, DerivedModule, EditsModule, PipelineModule, TenantsModule],
  exports: [Downloads, Redirects],
  controllers: [BackgroundsController, DownloadsController, LinksController, TransformationsController],
  providers: [
    Backgrounds,
    Downloads,
    EditStatuses,
    AssetAccessLookup,
    DeliveryAuthorizer,
    GateWaiter,
    LinkGate,
    PrewarmCheck,
    Redirects,
    Signer,
    Transformations,
  ],
})
export class DeliveryModule {}
