import { Module } from '@nestjs/common';
import { AssetsModule } from '#assets';
import { BillingModule } from '#billing';
import { FacesModule } from '#faces';
import { JobsModule } from '#jobs';
import { PipelineModule } from '#pipeline';
import { ObjectLinksModule } from '#platform';
import { VectorsModule } from '#vectors';
import { AnalysisQueryController } from './requests/analysis-query.controller.js';
import { AnalysisQueryService } from './requests/analysis-query.service.js';
import { AnalysisController } from './requests/analysis.controller.js';
import { ModerationQueue } from './requests/moderation-queue.js';
import { ReanalysisService } from './requests/reanalysis.service.js';

export type { Position } from './pipeline-runner.js';
export { ModerationQueue } from './requests/moderation-queue.js';
export { ReanalysisService } from './requests/reanalysis.service.js';
export { StageExecutor } from './stage-executor.js';
export { changesOf, stateAfter, type StageOutcome } from './stage-outcome.js';

@Module({
  imports: [AssetsModule, BillingModule, FacesModule, JobsModule, ObjectLinksModule, PipelineModule, VectorsModule],
  controllers: [AnalysisController, AnalysisQueryController],
  providers: [AnalysisQueryService, ReanalysisService, ModerationQueue],
  exports: [ReanalysisService, ModerationQueue],
})
export class AnalysisModule {}
