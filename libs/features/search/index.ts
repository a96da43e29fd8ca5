export { searchFiltersSchema } from './filters.js';
export { searchBodySchema } from './schemas.js';
export { Search } from './search.js';
export { SearchModule } from './search.module.js';
