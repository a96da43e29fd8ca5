import { Module } from '@nestjs/common';
import { AssetsModule } from '#assets';
import { BillingModule } from '#billing';
import { PipelineModule } from '#ingest';
import { JobRegistry } from '#jobs';
import { UploadWorkerModule } from '#upload/worker';
import { FileChecker } from './files/file-checker.js';
import { LinkedFetch } from './files/linked-fetch.js';
import { OriginalCopier } from './files/original-copier.js';
import { Propagation } from './propagation.js';
import { SourcesModule } from './sources.module.js';
import { Syncer } from './sync/syncer.js';

@Module({
  imports: [AssetsModule, BillingModule, PipelineModule, SourcesModule, UploadWorkerModule],
  providers: [FileChecker, LinkedFetch, OriginalCopier, Syncer],
})
export class SourcesWorkerModule {
  constructor(handlers: JobRegistry, propagation: Propagation) {
    handlers.onJob('source.propagate', {
      run: ({ tenant, payload, commit }) => commit((tx) => propagation.run(tx, tenant, payload)),
    });
  }
}
