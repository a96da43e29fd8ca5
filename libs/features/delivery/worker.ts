import { Module } from '@nestjs/common';
import { JobRegistry } from '#jobs';
import { CdnPurger } from './cache/purge.js';
import { StoredRenders } from './cache/stored-renders.js';

export { StoredRenders } from './cache/stored-renders.js';

@Module({ providers: [CdnPurger, StoredRenders] })
export class DeliveryMaintenanceModule {
  constructor(handlers: JobRegistry, renders: StoredRenders) {
    handlers.onSchedule('renders.evict', 300, () => renders.evict());
  }
}
