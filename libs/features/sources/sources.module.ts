import { Module } from '@nestjs/common';
import { AssetsModule } from '#assets';
import { PipelineModule } from '#ingest';
import { LinkedOriginals } from './files/linked-originals.js';
import { SourceAssets } from './files/source-assets.js';
import { SourceFileRepository } from './files/source-file.repository.js';
import { Propagation } from './propagation.js';
import { Readers } from './readers/readers.js';
import { SourceRecords } from './source-records.js';
import { SourceRepository } from './source.repository.js';
import { SourcesController } from './sources.controller.js';
import { Sources } from './sources.js';
import { SyncRepository } from './sync/sync.repository.js';

const providers = [
  LinkedOriginals,
  Propagation,
  Readers,
  SourceAssets,
  SourceFileRepository,
  SourceRepository,
  SyncRepository,
];

/** Every program has it, since any may read a linked original. */
@Module({ imports: [AssetsModule, PipelineModule], providers, exports: providers })
export class SourcesModule {}

@Module({
  imports: [AssetsModule, SourcesModule],
  controllers: [SourcesController],
  providers: [SourceRecords, Sources],
})
export class SourceRoutesModule {}
