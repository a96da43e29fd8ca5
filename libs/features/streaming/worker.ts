import { Module } from '@nestjs/common';
import { AssetsModule } from '#assets';
import { DerivedModule } from '#derived';
import { JobsModule } from '#jobs';
import { PreviewsModule } from '#previews/worker';
import { StreamMaker } from './stream-maker.js';

@Module({ imports: [AssetsModule, DerivedModule, JobsModule, PreviewsModule], providers: [StreamMaker] })
export class StreamingWorkerModule {}
