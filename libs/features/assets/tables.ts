import { deleteOfUser, erasedUserId, ofUser, partOf, sql, type TableRules, type Tables } from '#platform';

const batchByBatch = { because: 'erasure deletes the assets themselves, a batch in each job' };
const withLastAsset = { because: 'a job removes a file with its objects, once no asset uses it' };
const fileRules: TableRules = {
  user: withLastAsset,
  tenant: withLastAsset,
  export: { because: 'the file itself is exported' },
};

export const assetsTables: Tables = {
  asset: {
    // What is left to do is in other users' assets, which this user uploaded again.
    user: ({ tenant, userId }) => [
      sql`UPDATE asset SET config = jsonb_set(config, '{repeatedBy}', (config -> 'repeatedBy') - ${userId}::text)
        WHERE tenant_id = ${tenant} AND config -> 'repeatedBy' ? ${userId}`,
    ],
    tenant: batchByBatch,
    export: { because: 'it is `assets.json`, which is written with the files' },
  },
  asset_text: {
    user: { follows: 'asset' },
    tenant: { follows: 'asset' },
    export: {
      file: 'sidecars.json',
      rows: (user) => sql`
        SELECT asset_id, sidecar FROM asset_text WHERE sidecar IS NOT NULL AND asset_id IN (SELECT id FROM asset WHERE ${ofUser(user)}) ORDER BY asset_id`,
    },
  },
  // Uploads that were answered with another user's asset. No new one is.
  asset_uploader: {
    user: deleteOfUser,
    tenant: { follows: 'asset' },
    export: {
      file: 'shared-uploads.json',
      rows: (user) =>
        sql`SELECT asset_id, original_name, tags, metadata, created_at FROM asset_uploader WHERE ${ofUser(user)} ORDER BY asset_id`,
    },
  },
  asset_stage: {
    ...partOf('asset', "stages are in the asset's record"),
    // They may have asked for a stage of another user's asset.
    user: ({ tenant, userId }) => [
      sql`UPDATE asset_stage SET payer = ${erasedUserId} WHERE payer = ${userId} AND asset_id IN (SELECT id FROM asset WHERE tenant_id = ${tenant})`,
    ],
  },
  asset_version: {
    user: { because: 'it is deleted with its asset' },
    tenant: { because: 'it is deleted with its asset' },
    export: {
      file: 'versions.json',
      rows: (user) => sql`
        SELECT asset_id, version, original_name, mime_type, size, replaced_at FROM asset_version
        WHERE asset_id IN (SELECT id FROM asset WHERE ${ofUser(user)}) ORDER BY asset_id, version`,
    },
  },
  stored_file: fileRules,
  removed_file: fileRules,
};
