import { Module } from '@nestjs/common';
import { BillingModule, expiringHolds, mergingUsage } from '#billing';
import { JobRegistry, JobsModule, mergingRunningTotals } from '#jobs';
import { Database } from '#platform';
import { AssetsModule } from './assets.module.js';
import { Erasure } from './erasure.js';
import { StorageMeter } from './storage-meter.js';
import { StoredFiles } from './stored-files.js';

@Module({ imports: [AssetsModule, BillingModule, JobsModule], providers: [StorageMeter] })
export class AssetMaintenanceModule {
  constructor(handlers: JobRegistry, files: StoredFiles, erasure: Erasure, database: Database) {
    handlers.onSchedule('totals.merge', 5, () =>
      database.transaction(async (tx) => {
        for (const statement of [...mergingRunningTotals, ...mergingUsage]) await tx.rows(statement);
      }),
    );
    handlers.onSchedule('holds.expire', 3600, async () => {
      await database.rows(expiringHolds);
    });
    handlers.onSchedule('files.collect', 30, () => files.collect());
    handlers.onSchedule('assets.expire', 4, () => erasure.eraseExpired());
    handlers.onSchedule('assets.abandon', 3600, () => erasure.eraseAbandoned());
    // More often than nightly, since a machine may be off every night.
    handlers.onSchedule('trash.purge', 3600, () => erasure.purgeTrash());
    handlers.onJob('files.release', {
      run: async ({ tenant, payload }) => {
        for (const fileId of new Set(payload.fileIds)) await files.release(tenant, fileId);
      },
    });
  }
}
