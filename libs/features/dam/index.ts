export { DamModule } from './dam.module.js';
export { groupInputSchema, Groups, membersOf } from './groups.js';
export { damMigrations } from './migrations.js';
export { relationshipInputSchema, Relationships } from './relationships.js';
export { damTables } from './tables.js';
