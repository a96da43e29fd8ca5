import { Module } from '@nestjs/common';
import { AssetsModule } from '#assets';
import { BillingModule } from '#billing';
import { MediaDelivery } from '#delivery';
import { RenderModule } from '#delivery/edge';
import { DerivedModule } from '#derived';
import { StillsModule } from '#derived/worker';
import { SanitizingPlans } from './sanitizing-plans.js';
import { Transcodes } from './transcodes/transcodes.js';
import { VideoDelivery } from './video-delivery.js';
import { VideoResponder } from './video-responder.js';

@Module({
  imports: [AssetsModule, BillingModule, DerivedModule, StillsModule, RenderModule],
  providers: [SanitizingPlans, Transcodes, VideoResponder, { provide: MediaDelivery, useClass: VideoDelivery }],
  exports: [MediaDelivery],
})
export class VideoEdgeModule {}
