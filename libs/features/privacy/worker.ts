import { Module } from '@nestjs/common';
import { AssetsModule } from '#assets';
import { FacesModule } from '#faces';
import { PipelineModule } from '#ingest';
import { UploadWorkerModule } from '#upload/worker';
import { Eraser } from './eraser.js';
import { Succession } from './succession.js';

@Module({ imports: [AssetsModule, FacesModule, PipelineModule, UploadWorkerModule], providers: [Eraser, Succession] })
export class EraserModule {}
