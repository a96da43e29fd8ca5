import { Module } from '@nestjs/common';
import { JobRegistry } from '#jobs';
import { Database, mergingRunningTotals } from '#platform';
import { BillingModule } from './billing.module.js';
import { StorageMeter } from './storage-meter.js';
import { expiringHolds, mergingUsage } from './totals.js';

@Module({ imports: [BillingModule], providers: [StorageMeter] })
export class BillingWorkerModule {
  constructor(handlers: JobRegistry, database: Database) {
    handlers.onSchedule('totals.merge', 5, () =>
      database.transaction(async (tx) => {
        for (const statement of [...mergingRunningTotals, ...mergingUsage]) await tx.rows(statement);
      }),
    );
    handlers.onSchedule('holds.expire', 3600, async () => {
      await database.rows(expiringHolds);
    });
  }
}
