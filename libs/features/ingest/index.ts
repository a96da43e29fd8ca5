import { Module } from '@nestjs/common';
import { AssetsModule } from '#assets';
import { BillingModule } from '#billing';
import { FacesModule } from '#faces';
import { VectorsModule } from '#vectors';
import { PipelineModule } from './pipeline/pipeline.module.js';
import { AnalysisQueryController } from './requests/analysis-query.controller.js';
import { AnalysisQueryService } from './requests/analysis-query.service.js';
import { AnalysisController } from './requests/analysis.controller.js';
import { ModerationQueue } from './requests/moderation-queue.js';
import { ReanalysisService } from './requests/reanalysis.service.js';

export { assertAllowed, hasSignature, headBytes, mediaTypeOf, provenTypeOf, signatureBytes } from './media-type.js';
export { ingestMigrations } from './migrations.js';
export { advance } from './pipeline/advance.js';
export { AssetEventPublisher } from './pipeline/asset-event-publisher.js';
export { inheritedStages } from './pipeline/duplicates.js';
export { PipelineModule } from './pipeline/pipeline.module.js';
export { PipelineService, type Requester } from './pipeline/pipeline.service.js';
export type { Stage, StageContext, StageResult } from './pipeline/stage.js';
export { pipeline, smallFileBytes, stageNames, withDependents } from './pipeline/steps.js';
export { ModerationQueue } from './requests/moderation-queue.js';
export { ReanalysisService } from './requests/reanalysis.service.js';
export type { Position } from './runner/pipeline-runner.js';
export { StageExecutor } from './runner/stage-executor.js';
export { changesOf, stateAfter, type StageOutcome } from './runner/stage-outcome.js';

@Module({
  imports: [AssetsModule, BillingModule, FacesModule, PipelineModule, VectorsModule],
  controllers: [AnalysisController, AnalysisQueryController],
  providers: [AnalysisQueryService, ReanalysisService, ModerationQueue],
  exports: [ReanalysisService, ModerationQueue],
})
export class AnalysisModule {}
