import { deleteOfTenant, deleteOfUser, erasedUserId, ofUser, sql, type TableRules, type Tables } from '#platform';
import { mergingUsage } from './totals.js';

const notExported = { because: "it is the organization's bill, which `GET /v1/usage` gives by user" };
const countedTowardLimits: TableRules = { user: deleteOfUser, tenant: deleteOfTenant, export: notExported };

export const billingTables: Tables = {
  usage_hold: countedTowardLimits,
  usage_total: countedTowardLimits,
  // The amounts stay for the operator's statements, with nothing that names a user or a file.
  usage_entry: {
    assets: ({ tenant, fileKeys }) => [
      sql`UPDATE usage_entry SET once = NULL WHERE tenant_id = ${tenant} AND type IN ('storage_upload', 'background_removal') AND once = ANY (${fileKeys})`,
    ],
    user: (user) => [
      sql`UPDATE usage_entry SET user_id = ${erasedUserId}, once = CASE type WHEN 'storage_month' THEN once END WHERE ${ofUser(user)}`,
    ],
    tenant: ({ tenant }) => [
      sql`UPDATE usage_entry SET user_id = ${erasedUserId}, once = NULL WHERE tenant_id = ${tenant} AND user_id <> ${erasedUserId}`,
    ],
    export: notExported,
  },
  // A trigger has just moved the user's days to the new name, and merging drops those that are left empty.
  usage_day: { user: () => mergingUsage, tenant: () => mergingUsage, export: notExported },
};
