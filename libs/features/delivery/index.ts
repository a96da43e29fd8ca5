export { DeliveryModule } from './delivery.module.js';
export { LinkGate } from './links/link-gate.js';
export { Redirects } from './links/redirects.js';
export { deliveryMigrations } from './migrations.js';
export { MediaDelivery } from './serve/media-delivery.js';
export { deliveryTables } from './tables.js';
