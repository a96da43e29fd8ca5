import { Module } from '@nestjs/common';
import { AssetsModule } from '#assets';
import { JobsModule } from '#jobs';
import { PipelineModule } from '#pipeline';
import { UploadWorkerModule } from '#upload/worker';
import { Eraser } from './eraser.js';

@Module({ imports: [AssetsModule, JobsModule, PipelineModule, UploadWorkerModule], providers: [Eraser] })
export class EraserModule {}
