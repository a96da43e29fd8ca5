export { DamModule } from './dam.module.js';
export { damMigrations } from './migrations.js';
export { damTables } from './tables.js';
export { groupInputSchema, Groups } from './groups.js';
export { relationshipInputSchema, Relationships } from './relationships.js';
