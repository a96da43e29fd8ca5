import { Module } from '@nestjs/common';
import { AssetsModule } from '#assets';
import { DerivedModule } from '#derived';
import { StillsModule } from '#derived/worker';
import { StageRunnerModule } from '#ingest/worker';
import { StreamMaker } from './streams/stream-maker.js';
import { TranscodeMaker } from './transcodes/transcode-maker.js';
import { VideoEncoder } from './video-encoder.js';

@Module({
  imports: [AssetsModule, DerivedModule, StillsModule, StageRunnerModule],
  providers: [StreamMaker, TranscodeMaker, VideoEncoder],
})
export class VideoWorkerModule {}
