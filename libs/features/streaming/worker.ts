import { Module } from '@nestjs/common';
import { AssetsModule } from '#assets';
import { BillingModule } from '#billing';
import { JobsModule } from '#jobs';
import { PreviewsModule } from '#previews/worker';
import { Transcoder } from './transcoder.js';

export { Transcoder } from './transcoder.js';

@Module({
  imports: [AssetsModule, BillingModule, JobsModule, PreviewsModule],
  providers: [Transcoder],
  exports: [Transcoder],
})
export class StreamingWorkerModule {}
