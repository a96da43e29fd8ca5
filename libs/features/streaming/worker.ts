import { Module } from '@nestjs/common';
import { AssetsModule } from '#assets';
import { DerivedModule } from '#derived';
import { StageRunnerModule } from '#ingest/worker';
import { JobsModule } from '#jobs';
import { PreviewsModule } from '#previews/worker';
import { StreamMaker } from './stream-maker.js';

@Module({
  imports: [AssetsModule, DerivedModule, JobsModule, PreviewsModule, StageRunnerModule],
  providers: [StreamMaker],
})
export class StreamingWorkerModule {}
