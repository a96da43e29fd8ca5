import { Module } from '@nestjs/common';
import { JobRegistry } from '#jobs';
import { AssetsModule } from './assets.module.js';
import { StoredFiles } from './files/stored-files.js';
import { Erasure } from './lifecycle/erasure.js';

@Module({ imports: [AssetsModule] })
export class AssetMaintenanceModule {
  constructor(handlers: JobRegistry, files: StoredFiles, erasure: Erasure) {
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
