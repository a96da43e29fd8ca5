import { Module } from '@nestjs/common';
import { AssetsModule } from '#assets';
import { ModelsModule, StageRunnerModule } from '#ingest/worker';
import { JobsModule } from '#jobs';
import { VectorsModule } from '#vectors';
import { DuplicateScanner } from './duplicates/duplicate-scanner.js';
import { DuplicateRepository } from './duplicates/duplicate.repository.js';
import { QueryEncoder } from './query-encoder.js';

@Module({ imports: [JobsModule, ModelsModule, VectorsModule], providers: [QueryEncoder] })
export class QueryEncoderModule {}

@Module({
  imports: [AssetsModule, JobsModule, StageRunnerModule, VectorsModule],
  providers: [DuplicateRepository, DuplicateScanner],
})
export class DuplicateScannerModule {}
