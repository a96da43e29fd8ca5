import { Module } from '@nestjs/common';
import { EventsModule } from '#events';
import { JobsModule } from '#jobs';
import { AssetHistory } from './asset-history.js';
import { AssetPages } from './asset-pages.js';
import { AssetTotals } from './asset-totals.js';
import { Assets } from './assets.repository.js';
import { Erasure } from './erasure.js';
import { ConfigChecks } from './ingest-config.js';
import { AssetRecords } from './record.js';
import { Sidecars } from './sidecars.js';
import { StoredFiles } from './stored-files.js';

const providers = [
  AssetHistory,
  AssetPages,
  AssetTotals,
  Assets,
  AssetRecords,
  ConfigChecks,
  Erasure,
  Sidecars,
  StoredFiles,
];

@Module({ imports: [EventsModule, JobsModule], providers, exports: providers })
export class AssetsModule {}
