import { Module } from '@nestjs/common';
import { AssetsModule } from '#assets';
import { BillingModule } from '#billing';
import { StoredEdits } from '#delivery';
import { JobsModule } from '#jobs';
import { PipelineModule } from '#pipeline';
import { IdempotencyModule } from '#upload';
import { ImageGenerator } from './image-generator.js';
import { ImageEditor } from './image-editor.js';
import { Generations } from './generations.js';
import { OpenAiImages } from './provider/openai-images.js';
import { ImageProvider } from './provider/provider.js';
import { EditSourceLoader } from './edit-source-loader.js';

@Module({
  imports: [AssetsModule, BillingModule, IdempotencyModule, JobsModule, PipelineModule],
  providers: [
    ImageGenerator,
    ImageEditor,
    Generations,
    StoredEdits,
    EditSourceLoader,
    { provide: ImageProvider, useClass: OpenAiImages },
  ],
})
export class GenerationWorkerModule {}
