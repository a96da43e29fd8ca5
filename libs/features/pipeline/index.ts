import { Module } from '@nestjs/common';
import { AssetsModule } from '#assets';
import { BillingModule } from '#billing';
import { EventsModule } from '#events';
import { JobsModule } from '#jobs';
import { VectorsModule } from '#vectors';
import { AssetEventPublisher } from './asset-event-publisher.js';
import { PipelineService } from './pipeline.service.js';
import { StageRepository } from './stage.repository.js';

export { advance, nextStep } from './advance.js';
export { AssetEventPublisher } from './asset-event-publisher.js';
export { inheritedStages } from './duplicates.js';
export { pipelineMigrations } from './migrations.js';
export { outdatedStages } from './outdated.js';
export { PipelineService, type Requester } from './pipeline.service.js';
export { ended, isPending, withoutJobOf, type StageState, type StageStates } from './stage-state.js';
export type { Stage, StageContext, StageResult } from './stage.js';
export { StageRepository } from './stage.repository.js';
export type { Step } from './step.js';
export { pipeline, scannedPages, stageNames, withDependents, type StageName } from './steps.js';
export { pipelineTables } from './tables.js';

const providers = [AssetEventPublisher, PipelineService, StageRepository];

@Module({
  imports: [AssetsModule, BillingModule, EventsModule, JobsModule, VectorsModule],
  providers,
  exports: providers,
})
export class PipelineModule {}
