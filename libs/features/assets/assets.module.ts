import { Module } from '@nestjs/common';
import { EventsModule } from '#events';
import { ofUser, sql } from '#platform';
import { Ownership, TenantsModule } from '#tenants';
import { AssetsController } from './assets.controller.js';
import { Assets } from './assets.repository.js';
import { StorageCheck } from './files/storage-check.js';
import { StoredFiles } from './files/stored-files.js';
import { Versions } from './files/versions.js';
import { ConfigChecks } from './ingest-config.js';
import { AssetHistory } from './lifecycle/asset-history.js';
import { AssetUpdateService } from './lifecycle/asset-update.service.js';
import { Erasure } from './lifecycle/erasure.js';
import { LifecycleController } from './lifecycle/lifecycle.controller.js';
import { Trash } from './lifecycle/trash.js';
import { AssetPages } from './listing/asset-pages.js';
import { AssetQueryService } from './listing/asset-query.service.js';
import { AssetTotals } from './listing/asset-totals.js';
import { FoldersController } from './paths/folders.controller.js';
import { Paths } from './paths/paths.js';
import { AssetRecords } from './record.js';
import { Sidecars } from './sidecars.js';
import { StageRepository } from './stages/stage.repository.js';

const providers = [
  AssetHistory,
  AssetPages,
  AssetTotals,
  Assets,
  AssetRecords,
  ConfigChecks,
  Erasure,
  Paths,
  Sidecars,
  StageRepository,
  StoredFiles,
  Trash,
  Versions,
];

@Module({ imports: [EventsModule, TenantsModule], providers, exports: providers })
export class AssetsModule {
  constructor(ownership: Ownership) {
    ownership.register('asset', {
      missing: 'Asset not found',
      select: (ids, user) => sql`SELECT id FROM asset WHERE id = ANY (${ids}) AND ${ofUser(user)}`,
    });
  }
}

@Module({
  imports: [AssetsModule],
  controllers: [AssetsController, FoldersController, LifecycleController],
  providers: [AssetQueryService, AssetUpdateService, StorageCheck],
  exports: [AssetQueryService, AssetUpdateService],
})
export class AssetRoutesModule {}
