import { Module } from '@nestjs/common';
import { AssetsModule } from '#assets';
import { ModelsModule, StageRunnerModule } from '#ingest/worker';
import { VectorsModule } from '#vectors';
import { DuplicateScanner } from './duplicates/duplicate-scanner.js';
import { DuplicateRepository } from './duplicates/duplicate.repository.js';
import { BackgroundIndexer } from './keyword-index/background-indexer.js';
import { KeywordIndexModule } from './keyword-index/keyword-index.module.js';
import { QueryEncoder } from './query-encoder.js';

export { KeywordIndex } from './keyword-index/keyword-index.js';

@Module({ imports: [KeywordIndexModule], providers: [BackgroundIndexer], exports: [KeywordIndexModule] })
export class KeywordIndexingModule {}

@Module({ imports: [ModelsModule, VectorsModule], providers: [QueryEncoder] })
export class QueryEncoderModule {}

@Module({
  imports: [AssetsModule, StageRunnerModule, VectorsModule],
  providers: [DuplicateRepository, DuplicateScanner],
})
export class DuplicateScannerModule {}
