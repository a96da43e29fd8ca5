import { deleteOfTenant, deleteOfUser, organizationWide, sql, type Tables } from '#platform';

export const tenancyTables: Tables = {
  access_token: { user: deleteOfUser, tenant: deleteOfTenant, export: { because: 'it is a credential' } },
  api_key: organizationWide,
  upload_preset: organizationWide,
  // The row stays for the sake of its usage. Its name went when the erasure was asked for.
  tenant: {
    ...organizationWide,
    tenant: ({ tenant }) => [sql`UPDATE tenant SET allowed_origins = NULL WHERE id = ${tenant}`],
  },
};
