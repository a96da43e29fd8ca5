import { erasedUserId, partOf, sql, type Tables } from '#platform';

export const ingestTables: Tables = {
  asset_stage: {
    ...partOf('asset', "stages are in the asset's record"),
    // They may have asked for a stage of another user's asset.
    user: ({ tenant, userId }) => [
      sql`UPDATE asset_stage SET payer = ${erasedUserId} WHERE payer = ${userId} AND asset_id IN (SELECT id FROM asset WHERE tenant_id = ${tenant})`,
    ],
  },
};
