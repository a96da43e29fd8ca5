import { Module } from '@nestjs/common';
import { AssetsModule } from '#assets';
import { BillingModule } from '#billing';
import { FacesModule } from '#faces';
import { PipelineModule } from '#ingest';
import { StageRunnerModule } from '#ingest/worker';
import { JobRegistry } from '#jobs';
import { assertNoBackup, Database } from '#platform';
import { DuplicateRepository } from '#search';
import { VectorsModule } from '#vectors';
import { Deduplication } from './deduplication.js';
import { StagedUploads } from './direct/staged-uploads.js';
import { FileFetcher } from './file-fetcher.js';
import { FileReceiver } from './file-receiver.js';
import { IdempotencyModule, IdempotentAnswers } from './idempotency.js';
import { Inheritance } from './inheritance.js';
import { FileReplacer } from './replacement/file-replacer.js';
import { FileSwap } from './replacement/file-swap.js';
import { ReplacementRepository } from './replacement/replacement.repository.js';

export { Deduplication } from './deduplication.js';
export { StagedUploads } from './direct/staged-uploads.js';
export { FileFetcher } from './file-fetcher.js';
export { FileReceiver } from './file-receiver.js';
export { FileReplacer } from './replacement/file-replacer.js';
export { ReplacementRepository } from './replacement/replacement.repository.js';

@Module({
  imports: [
    AssetsModule,
    BillingModule,
    FacesModule,
    IdempotencyModule,
    PipelineModule,
    StageRunnerModule,
    VectorsModule,
  ],
  providers: [
    Deduplication,
    DuplicateRepository,
    FileFetcher,
    FileReceiver,
    FileReplacer,
    FileSwap,
    Inheritance,
    ReplacementRepository,
    StagedUploads,
  ],
  exports: [Deduplication, FileFetcher, FileReceiver, FileReplacer, ReplacementRepository, StagedUploads],
})
export class UploadWorkerModule {
  constructor(handlers: JobRegistry, database: Database, staged: StagedUploads, answers: IdempotentAnswers) {
    handlers.onSchedule('answers.prune', 3600, () => answers.prune());
    handlers.onSchedule('uploads.sweep', 20, () => staged.sweep());
    handlers.onJob('upload.clear', {
      run: ({ payload }) => assertNoBackup(database).then(() => staged.clear(payload.key)),
    });
  }
}
