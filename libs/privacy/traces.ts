import { mergingUsage } from '#billing';
import { mergingRunningTotals } from '#jobs';
import { raw, sql, type Sql, type TenantId } from '#platform';

/** Who is named on the usage that stays for billing. */
const nobody = 'erased';

/** A total that has fallen to nothing keeps its name until its rows are merged. */
const emptyTotals = [...mergingRunningTotals, ...mergingUsage];

/** The statements that remove what names these assets or their faces, and would outlive them. */
export function tracesOfAssets(tenant: TenantId, ids: string[]): Sql[] {
  const faces = sql`SELECT unnest(ARRAY[face_id, person_id])::text FROM face WHERE asset_id = ANY (${ids})`;
  const files = sql`SELECT unnest(ARRAY[file_id::text, file_hash]) FROM asset WHERE id = ANY (${ids})`;
  return [
    sql`DELETE FROM audit_entry WHERE tenant_id = ${tenant} AND (asset_id = ANY (${ids}) OR subject IN (${faces}))`,
    sql`DELETE FROM task WHERE tenant_id = ${tenant} AND (subject = ANY (${ids}) OR result ->> 'assetId' = ANY (${ids}))`,
    sql`DELETE FROM job WHERE tenant_id = ${tenant} AND failed_at IS NOT NULL AND payload ->> 'assetId' = ANY (${ids})`,
    sql`DELETE FROM event WHERE tenant_id = ${tenant} AND type LIKE 'face.%' AND body::json #>> '{data,faceId}' IN (${faces})`,
    sql`DELETE FROM webhook_delivery WHERE webhook_id IN (SELECT id FROM webhook WHERE tenant_id = ${tenant}) AND event LIKE 'face.%' AND body::json #>> '{data,faceId}' IN (${faces})`,
    sql`UPDATE usage_entry SET once = NULL WHERE tenant_id = ${tenant} AND type IN ('storage_upload', 'background_removal') AND once IN (${files})`,
  ];
}

/** The same for what names an end user, once they have no asset. */
export function tracesOfUser(tenant: TenantId, userId: string): Sql[] {
  const [ours, theirs] = [sql`tenant_id = ${tenant}`, sql`tenant_id = ${tenant} AND user_id = ${userId}`];
  const owned = [
    'access_token',
    'asset_event',
    'asset_group',
    'asset_uploader',
    'ticket',
    'usage_hold',
    'usage_total',
    'webhook',
  ];
  return [
    ...owned.map((table) => sql`DELETE FROM ${raw(table)} WHERE ${theirs}`),
    sql`DELETE FROM event WHERE ${ours} AND ${userId} IN (user_id, owner_id)`,
    sql`DELETE FROM webhook_delivery WHERE webhook_id IN (SELECT id FROM webhook WHERE ${ours}) AND ${userId} = ANY (user_ids)`,
    sql`DELETE FROM audit_entry WHERE ${ours} AND action <> 'user.erased' AND (owner_id = ${userId} OR (user_id = ${userId} AND owner_id IS NULL))`,
    sql`UPDATE audit_entry SET user_id = ${nobody} WHERE ${theirs} AND action <> 'user.erased'`,
    sql`DELETE FROM task WHERE ${ours} AND type = 'generation' AND subject = ${userId}`,
    sql`DELETE FROM job WHERE ${ours} AND (failed_at IS NOT NULL OR name = 'generation.create') AND ${userId} IN (payload ->> 'userId', payload #>> '{by,userId}', substring(submitter FROM '/(.*)'))`,
    sql`UPDATE edit SET user_id = ${nobody} WHERE ${theirs}`,
    sql`UPDATE asset_stage SET payer = ${nobody} WHERE payer = ${userId} AND asset_id IN (SELECT id FROM asset WHERE ${ours})`,
    sql`UPDATE asset SET config = jsonb_set(config, '{repeatedBy}', (config -> 'repeatedBy') - ${userId}::text) WHERE ${ours} AND config -> 'repeatedBy' ? ${userId}`,
    sql`UPDATE usage_entry SET user_id = ${nobody}, once = CASE type WHEN 'storage_month' THEN once END WHERE ${theirs}`,
    ...emptyTotals,
  ];
}

/** The same for a whole tenant. Its own row stays, with no name, for the sake of its usage. */
export function tracesOfTenant(tenant: TenantId): Sql[] {
  const tables = [
    ...['access_token', 'api_key', 'upload_preset', 'transformation', 'asset_group', 'ticket', 'task'],
    ...['webhook', 'event', 'audit_entry', 'usage_hold', 'usage_total'],
  ];
  return [
    ...tables.map((table) => sql`DELETE FROM ${raw(table)} WHERE tenant_id = ${tenant}`),
    sql`DELETE FROM job WHERE tenant_id = ${tenant} AND failed_at IS NOT NULL`,
    sql`UPDATE usage_entry SET user_id = ${nobody}, once = NULL WHERE tenant_id = ${tenant} AND user_id <> ${nobody}`,
    sql`UPDATE tenant SET allowed_origins = NULL WHERE id = ${tenant}`,
    ...emptyTotals,
  ];
}
