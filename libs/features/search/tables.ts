import { deleteOfTenant, partOf, type TableRules, type Tables } from '#platform';
import { lockingIndex } from './keyword-index/lock.js';

const keywordIndex: TableRules = {
  user: { because: 'erasure brings the index up to date, once their assets are gone' },
  tenant: (scope, table) => [lockingIndex(scope.tenant), ...deleteOfTenant(scope, table)],
  export: { because: 'it is made from the assets' },
};

export const searchTables: Tables = {
  near_duplicate: partOf('asset', 'models make it from the file'),
  search_backlog: keywordIndex,
  search_block: keywordIndex,
  search_document: keywordIndex,
  search_posting: keywordIndex,
};
