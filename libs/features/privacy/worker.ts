import { Module } from '@nestjs/common';
import { AssetsModule } from '#assets';
import { FacesModule } from '#faces';
import { PipelineModule } from '#ingest';
import { JobsModule } from '#jobs';
import { UploadWorkerModule } from '#upload/worker';
import { Eraser } from './eraser.js';
import { Succession } from './succession.js';

@Module({
  imports: [AssetsModule, FacesModule, JobsModule, PipelineModule, UploadWorkerModule],
  providers: [Eraser, Succession],
})
export class EraserModule {}
