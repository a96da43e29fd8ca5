import { partOf, type Tables } from '#platform';

export const searchTables: Tables = { near_duplicate: partOf('asset', 'models make it from the file') };
