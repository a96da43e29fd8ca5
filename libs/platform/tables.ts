import { mergingRunningTotals } from './database/running-totals.js';
import { deploymentWide, type Tables } from './database/table-rules.js';

export const platformTables: Tables = {
  // A total that has fallen to nothing keeps its name until its rows are merged.
  running_total: {
    user: () => mergingRunningTotals,
    tenant: () => mergingRunningTotals,
    export: { because: 'it counts other tables' },
  },
  deferred_statement: deploymentWide,
  link_secret: deploymentWide,
};
