import { Module } from '@nestjs/common';
import { AssetsModule } from '#assets';
import { FacesModule } from '#faces';
import { PipelineModule } from '#ingest';
import { KeywordIndexingModule } from '#search/worker';
import { UploadWorkerModule } from '#upload/worker';
import { Eraser } from './eraser.js';
import { Succession } from './succession.js';

@Module({
  imports: [AssetsModule, FacesModule, KeywordIndexingModule, PipelineModule, UploadWorkerModule],
  providers: [Eraser, Succession],
})
export class EraserModule {}
