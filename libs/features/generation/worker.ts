import { Module } from '@nestjs/common';
import { AssetsModule } from '#assets';
import { BillingModule } from '#billing';
import { DerivedModule } from '#derived';
import { PipelineModule } from '#ingest';
import { IdempotencyModule } from '#upload';
import { EditSourceLoader } from './edits/edit-source-loader.js';
import { ImageEditor } from './edits/image-editor.js';
import { Generations } from './generations.js';
import { ImageGenerator } from './image-generator.js';
import { OpenAiImages } from './provider/openai-images.js';
import { ImageProvider } from './provider/provider.js';

@Module({
  imports: [AssetsModule, BillingModule, DerivedModule, IdempotencyModule, PipelineModule],
  providers: [
    ImageGenerator,
    ImageEditor,
    Generations,
    EditSourceLoader,
    { provide: ImageProvider, useClass: OpenAiImages },
  ],
})
export class GenerationWorkerModule {}
