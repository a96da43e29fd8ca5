import { Module } from '@nestjs/common';
import { AssetsModule } from '#assets';
import { BillingModule } from '#billing';
import { JobRegistry, JobsModule } from '#jobs';
import { PreviewsModule } from '#previews/worker';
import { CdnPurger } from './cache/purge.js';
import { StoredRenders } from './cache/stored-renders.js';
import { StoredTranscodes } from './video/stored-transcodes.js';
import { TranscodeRunner } from './video/transcode-runner.js';

export { StoredRenders } from './cache/stored-renders.js';

@Module({
  imports: [AssetsModule, BillingModule, JobsModule, PreviewsModule],
  providers: [CdnPurger, StoredRenders, StoredTranscodes, TranscodeRunner],
})
export class DeliveryMaintenanceModule {
  constructor(handlers: JobRegistry, renders: StoredRenders) {
    handlers.onSchedule('renders.evict', 300, () => renders.evict());
  }
}
