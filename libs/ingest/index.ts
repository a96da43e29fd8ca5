import { Module } from '@nestjs/common';
import { AssetsModule } from '#assets';
import { BillingModule } from '#billing';
import { FacesModule } from '#faces';
import { JobsModule } from '#jobs';
import { ObjectLinksModule } from '#object-links';
import { PipelineModule } from '#pipeline';
import { AnalysisController } from './requests/analysis.controller.js';
import { ReanalysisService } from './requests/reanalysis.service.js';
import { ModerationQueue } from './requests/moderation-queue.js';

export { ReanalysisService, ModerationQueue };

@Module({
  imports: [AssetsModule, BillingModule, FacesModule, JobsModule, ObjectLinksModule, PipelineModule],
  controllers: [AnalysisController],
  providers: [ReanalysisService, ModerationQueue],
  exports: [ReanalysisService, ModerationQueue],
})
export class AnalysisModule {}
