export { DeliveryModule } from './delivery.module.js';
export { assertProvider, type EditStep, type Recipe } from './generative/recipe.js';
export { editTask, StoredEdits } from './generative/stored-edits.js';
export { LinkGate } from './links/link-gate.js';
export { Redirects } from './links/redirects.js';
export { deliveryMigrations } from './migrations.js';
export { deliveryTables } from './tables.js';
