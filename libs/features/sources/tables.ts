import { organizationWide, type TableRules, type Tables } from '#platform';

const partOfSource: TableRules = { ...organizationWide, tenant: { follows: 'source' } };

export const sourcesTables: Tables = {
  source: organizationWide,
  source_sync: partOfSource,
  source_file: partOfSource,
  linked_file: {
    user: { follows: 'stored_file' },
    tenant: { follows: 'stored_file' },
    export: { because: 'the file itself is exported' },
  },
};
