import { Module } from '@nestjs/common';
import { AssetsModule } from '#assets';
import { BillingModule } from '#billing';
import { JobsModule } from '#jobs';
import { StreamingController } from './streaming.controller.js';
import { Streams } from './streams.js';

@Module({
  imports: [AssetsModule, BillingModule, JobsModule],
  controllers: [StreamingController],
  providers: [Streams],
})
export class StreamingModule {}
