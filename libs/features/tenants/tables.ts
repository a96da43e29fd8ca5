import { deleteOfTenant, deleteOfUser, erasedUserId, ofUser, organizationWide, sql, type Tables } from '#platform';

export const tenantsTables: Tables = {
  access_token: { user: deleteOfUser, tenant: deleteOfTenant, export: { because: 'it is a credential' } },
  api_key: organizationWide,
  tenant_host: organizationWide,
  upload_preset: organizationWide,
  // The row stays for the sake of its usage. Its name went when the erasure was asked for.
  tenant: {
    ...organizationWide,
    tenant: ({ tenant }) => [sql`UPDATE tenant SET allowed_origins = NULL, url_secrets = NULL WHERE id = ${tenant}`],
  },
  ticket: {
    user: deleteOfUser,
    tenant: deleteOfTenant,
    export: {
      file: 'tickets.json',
      rows: (user) =>
        sql`SELECT id, subject, message, created_at FROM ticket WHERE ${ofUser(user)} ORDER BY created_at, id`,
    },
  },
  audit_entry: {
    assets: ({ tenant, assetIds, faceIds }) => [
      sql`DELETE FROM audit_entry WHERE tenant_id = ${tenant} AND (asset_id = ANY (${assetIds}) OR subject = ANY (${faceIds}))`,
    ],
    user: (user) => [
      sql`DELETE FROM audit_entry WHERE tenant_id = ${user.tenant} AND action <> 'user.erased' AND coalesce(owner_id, user_id) = ${user.userId}`,
      // What they did to the assets of others stays in those assets' history.
      sql`UPDATE audit_entry SET user_id = ${erasedUserId} WHERE ${ofUser(user)} AND action <> 'user.erased'`,
    ],
    tenant: deleteOfTenant,
    export: { because: "it is the organization's log, which `GET /v1/audit` gives" },
  },
};
