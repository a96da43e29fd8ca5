import { Module } from '@nestjs/common';
import { AssetsModule } from '#assets';
import { BillingModule } from '#billing';
import { DerivedModule } from '#derived';
import { IdempotencyModule } from '#upload';
import { GenerativeEdits } from './edits/edits.js';
import { GenerationController } from './generation.controller.js';
import { Generations } from './generations.js';

export type { Generative } from './edits/edit-recipes.js';
export { editTask, GenerativeEdits } from './edits/edits.js';
export { generateSchema, Generations } from './generations.js';

@Module({
  imports: [AssetsModule, BillingModule, IdempotencyModule],
  controllers: [GenerationController],
  providers: [Generations],
  exports: [Generations],
})
export class GenerationModule {}

@Module({ imports: [DerivedModule], providers: [GenerativeEdits], exports: [GenerativeEdits] })
export class EditsModule {}
