import { Module } from '@nestjs/common';
import { AssetsModule } from '#assets';
import { BillingModule } from '#billing';
import { MediaDelivery } from '#delivery';
import { RenderModule, SanitizingPlans, Transcodes, VideoDelivery, VideoResponder } from '#delivery/edge';
import { DerivedModule } from '#derived';
import { JobsModule } from '#jobs';
import { PreviewsModule } from '#previews/worker';

@Module({
  imports: [AssetsModule, BillingModule, DerivedModule, JobsModule, PreviewsModule, RenderModule],
  providers: [SanitizingPlans, Transcodes, VideoResponder, { provide: MediaDelivery, useClass: VideoDelivery }],
  exports: [MediaDelivery],
})
export class VideoEdgeModule {}
