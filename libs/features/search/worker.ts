import { Module } from '@nestjs/common';
import { AssetsModule } from '#assets';
import { ModelsModule, StageRunnerModule } from '#ingest/worker';
import { VectorsModule } from '#vectors';
import { DuplicateScanner } from './duplicates/duplicate-scanner.js';
import { DuplicateRepository } from './duplicates/duplicate.repository.js';
import { QueryEncoder } from './query-encoder.js';

@Module({ imports: [ModelsModule, VectorsModule], providers: [QueryEncoder] })
export class QueryEncoderModule {}

@Module({
  imports: [AssetsModule, StageRunnerModule, VectorsModule],
  providers: [DuplicateRepository, DuplicateScanner],
})
export class DuplicateScannerModule {}
