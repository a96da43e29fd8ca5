import { Module } from '@nestjs/common';
import { AssetsModule } from '#assets';
import { BillingModule } from '#billing';
import { FacesModule } from '#faces';
import { JobRegistry, JobsModule } from '#jobs';
import { PipelineModule } from '#pipeline';
import { assertNoBackup, Database } from '#platform';
import { VectorsModule } from '#vectors';
import { Deduplication } from './deduplication.js';
import { SourceFetcher } from './source-fetcher.js';
import { StagedUploads } from './direct/staged-uploads.js';
import { FileReceiver } from './file-receiver.js';

export { Deduplication, SourceFetcher, StagedUploads };

@Module({
  imports: [AssetsModule, BillingModule, FacesModule, JobsModule, PipelineModule, VectorsModule],
  providers: [Deduplication, SourceFetcher, FileReceiver, StagedUploads],
  exports: [Deduplication, SourceFetcher, StagedUploads],
})
export class UploadWorkerModule {
  constructor(handlers: JobRegistry, database: Database, staged: StagedUploads) {
    handlers.onSchedule('uploads.sweep', 20, () => staged.sweep());
    handlers.onJob('upload.clear', {
      run: ({ payload }) => assertNoBackup(database).then(() => staged.clear(payload.key)),
    });
  }
}
