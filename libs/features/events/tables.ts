import { deleteOfTenant, deleteOfUser, ofUser, sql, type Sql, type Tables, type TenantId } from '#platform';

const toHooksOf = (tenant: TenantId): Sql => sql`webhook_id IN (SELECT id FROM webhook WHERE tenant_id = ${tenant})`;
/** The body of a face's event begins with its id. */
const isOfFace = (faceIds: string[]): Sql =>
  sql`substring(body FROM '"data":[{]"faceId":"([0-9a-f-]{36})"') = ANY (${faceIds})`;
const repeatsRecords = { because: "it repeats the user's records" };

export const eventsTables: Tables = {
  event: {
    assets: ({ tenant, faceIds }) => [
      sql`DELETE FROM event WHERE tenant_id = ${tenant} AND type LIKE 'face.%' AND ${isOfFace(faceIds)}`,
    ],
    user: ({ tenant, userId }) => [
      sql`DELETE FROM event WHERE tenant_id = ${tenant} AND ${userId} IN (user_id, owner_id)`,
    ],
    tenant: deleteOfTenant,
    export: repeatsRecords,
  },
  webhook: {
    user: deleteOfUser,
    tenant: deleteOfTenant,
    export: {
      file: 'webhooks.json',
      rows: (user) => sql`SELECT id, url, events, created_at FROM webhook WHERE ${ofUser(user)} ORDER BY id`,
    },
  },
  webhook_delivery: {
    assets: ({ tenant, faceIds }) => [
      sql`DELETE FROM webhook_delivery WHERE ${toHooksOf(tenant)} AND event LIKE 'face.%' AND ${isOfFace(faceIds)}`,
    ],
    // By its column, never by its body, in which another user's metadata can say anything.
    user: ({ tenant, userId }) => [
      sql`DELETE FROM webhook_delivery WHERE ${toHooksOf(tenant)} AND ${userId} = ANY (user_ids)`,
    ],
    tenant: { follows: 'webhook' },
    export: repeatsRecords,
  },
};
