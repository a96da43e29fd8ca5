import { Module } from '@nestjs/common';
import { AssetsModule } from '#assets';
import { BillingModule } from '#billing';
import { JobsModule } from '#jobs';
import { IdempotencyModule } from '#upload';
import { GenerationController } from './generation.controller.js';
import { Generations } from './generations.js';

export { generateSchema, Generations } from './generations.js';

@Module({
  imports: [AssetsModule, BillingModule, IdempotencyModule, JobsModule],
  controllers: [GenerationController],
  providers: [Generations],
  exports: [Generations],
})
export class GenerationModule {}
