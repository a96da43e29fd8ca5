import { Module } from '@nestjs/common';
import { AssetsModule } from '#assets';
import { BillingModule } from '#billing';
import { JobRegistry, JobsModule } from '#jobs';
import { Settings } from '#platform';
import { PreviewsModule } from '#previews/worker';
import { purgeCdn } from './cache/purge.js';
import { StoredRenders } from './cache/stored-renders.js';
import { StoredTranscodes } from './video/stored-transcodes.js';
import { TranscodeRunner } from './video/transcode-runner.js';

@Module({
  imports: [AssetsModule, BillingModule, JobsModule, PreviewsModule],
  providers: [StoredRenders, StoredTranscodes, TranscodeRunner],
})
export class DeliveryMaintenanceModule {
  constructor(handlers: JobRegistry, settings: Settings, renders: StoredRenders) {
    handlers.onSchedule('renders.evict', 300, () => renders.evict());
    handlers.onJob('cdn.purge', { run: ({ payload }) => purgeCdn(settings, payload.tags) });
  }
}

export { purgeCdn, StoredRenders };
