import { Module } from '@nestjs/common';
import { JobRegistry, JobsModule } from '#jobs';
import { CdnPurger } from './cache/purge.js';
import { StoredRenders } from './cache/stored-renders.js';

export { StoredRenders } from './cache/stored-renders.js';

@Module({
  imports: [JobsModule],
  providers: [CdnPurger, StoredRenders],
})
export class DeliveryMaintenanceModule {
  constructor(handlers: JobRegistry, renders: StoredRenders) {
    handlers.onSchedule('renders.evict', 300, () => renders.evict());
  }
}
