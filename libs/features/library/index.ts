import { Module } from '@nestjs/common';
import { AssetsModule } from '#assets';
import { BillingModule } from '#billing';
import { DamModule } from '#dam';
import { FacesModule } from '#faces';
import { JobsModule } from '#jobs';
import { PdfLocatorModule } from '#previews';
import { VectorsModule } from '#vectors';
import { AnalysisQueryService } from './analysis-query.service.js';
import { AssetQueryService } from './asset-query.service.js';
import { AssetUpdateService } from './asset-update.service.js';
import { AssetsController } from './assets.controller.js';
import { Downloads } from './downloads.js';
import { LifecycleController } from './lifecycle.controller.js';
import { Merger } from './merger.js';
import { StorageCheck } from './storage-check.js';
import { Trash } from './trash.js';

export { AssetQueryService } from './asset-query.service.js';
export { AssetUpdateService } from './asset-update.service.js';
export { listQuerySchema } from './list-query.js';
export { patchSchema } from './schemas.js';
export { Trash } from './trash.js';

@Module({
  imports: [AssetsModule, BillingModule, DamModule, FacesModule, JobsModule, PdfLocatorModule, VectorsModule],
  controllers: [AssetsController, LifecycleController],
  providers: [AnalysisQueryService, AssetQueryService, AssetUpdateService, Downloads, Merger, StorageCheck, Trash],
  exports: [AssetQueryService, AssetUpdateService, Trash],
})
export class LibraryModule {}
