import { deleteOfTenant, deleteOfUser, partOf, type Tables } from '#platform';

const withItsObjects = { because: 'erasure calls `StagedUploads.eraseAll`, which removes its bytes too' };

export const uploadTables: Tables = {
  staged_upload: { user: withItsObjects, tenant: withItsObjects, export: { because: 'it is not an asset yet' } },
  staged_part: partOf('staged_upload', 'it is not an asset yet'),
  replacement: { user: deleteOfUser, tenant: deleteOfTenant, export: { because: 'it is work under way' } },
  idempotent_answer: { user: deleteOfUser, tenant: deleteOfTenant, export: { because: 'it only names an asset' } },
};
