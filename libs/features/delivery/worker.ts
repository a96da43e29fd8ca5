import { Module } from '@nestjs/common';
import { AssetsModule } from '#assets';
import { DerivedModule } from '#derived';
import { JobRegistry, JobsModule } from '#jobs';
import { PreviewsModule } from '#previews/worker';
import { CdnPurger } from './cache/purge.js';
import { StoredRenders } from './cache/stored-renders.js';
import { TranscodeMaker } from './video/transcode-maker.js';

export { StoredRenders } from './cache/stored-renders.js';

@Module({
  imports: [AssetsModule, DerivedModule, JobsModule, PreviewsModule],
  providers: [CdnPurger, StoredRenders, TranscodeMaker],
})
export class DeliveryMaintenanceModule {
  constructor(handlers: JobRegistry, renders: StoredRenders) {
    handlers.onSchedule('renders.evict', 300, () => renders.evict());
  }
}
