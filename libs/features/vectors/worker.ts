import { Module } from '@nestjs/common';
import { EmbeddingMigration } from './embedding-migration.js';
import { IndexReconciler } from './index-reconciler.js';
import { VectorsModule } from './index.js';
import { Indexer } from './indexer.js';

export { Indexer } from './indexer.js';

@Module({ imports: [VectorsModule], providers: [EmbeddingMigration, IndexReconciler, Indexer], exports: [Indexer] })
export class IndexingModule {}
