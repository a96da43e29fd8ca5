export { DuplicateRepository } from './duplicates/duplicate.repository.js';
export { searchFiltersSchema } from './filters.js';
export { searchMigrations } from './migrations.js';
export { Similar } from './similar.js';
export { searchBodySchema, similarBodySchema } from './schemas.js';
export { Search } from './search.js';
export { SearchModule } from './search.module.js';
export { searchTables } from './tables.js';
