import { Module } from '@nestjs/common';
import { InferenceModels } from '#inference';
import { Settings } from '#platform';
import { VectorsModule } from '#vectors';
import { ImageEmbedder } from './image-embedder.js';

/** The models of a worker, which its stages share. */
@Module({
  imports: [VectorsModule],
  providers: [
    ImageEmbedder,
    { provide: InferenceModels, inject: [Settings], useFactory: (settings: Settings) => new InferenceModels(settings) },
  ],
  exports: [ImageEmbedder, InferenceModels],
})
export class ModelsModule {}
