import { deleteOfTenant, deploymentWide, sql, type Tables } from '#platform';

export const jobsTables: Tables = {
  job: {
    assets: ({ tenant, assetIds }) => [
      sql`DELETE FROM job WHERE tenant_id = ${tenant} AND failed_at IS NOT NULL AND payload ->> 'assetId' = ANY (${assetIds})`,
    ],
    user: ({ tenant, userId }) => [
      sql`DELETE FROM job WHERE tenant_id = ${tenant} AND (failed_at IS NOT NULL OR name = 'generation.create')
        AND ${userId} IN (payload ->> 'userId', substring(submitter FROM '/(.*)'))`,
    ],
    // The others are removing the tenant's files and vectors.
    tenant: ({ tenant }) => [sql`DELETE FROM job WHERE tenant_id = ${tenant} AND failed_at IS NOT NULL`],
    export: { because: 'it is work under way' },
  },
  task: {
    assets: ({ tenant, assetIds }) => [
      sql`DELETE FROM task WHERE tenant_id = ${tenant} AND (subject = ANY (${assetIds}) OR result ->> 'assetId' = ANY (${assetIds}))`,
    ],
    user: ({ tenant, userId }) => [
      sql`DELETE FROM task WHERE tenant_id = ${tenant} AND type = 'generation' AND subject = ${userId}`,
    ],
    tenant: deleteOfTenant,
    export: { because: 'its result is in the asset' },
  },
  chore: deploymentWide,
};
