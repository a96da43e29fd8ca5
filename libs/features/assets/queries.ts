import { ofUser, sql, type Session, type Sql, type TenantId, type UserScope } from '#platform';

// The parts from which other libraries build statements that read `asset` and `stored_file`. Only this library names those tables.

/** Which assets, as parts of a statement over `asset`. `join` adds a table that the other parts may use. */
export interface Selection {
  join?: Sql;
  where: Sql;
}

/** The FROM and WHERE clauses of a tenant's assets. */
export const matching = (tenant: TenantId, { join = sql``, where }: Selection): Sql =>
  sql`FROM asset ${join} WHERE asset.tenant_id = ${tenant} AND (${where})`;

/** The same over all tenants, for backups and audits. */
export const matchingInAnyTenant = (where: Sql): Sql => sql`FROM asset WHERE ${where}`;

/** For a table with an `asset_id`. */
export const joinAsset = sql`JOIN asset ON asset.id = asset_id`;

/** A condition: there is an asset with that id, and it passes the test. */
export const assetExists = (id: Sql | string | null, test = sql`true`): Sql =>
  sql`EXISTS (SELECT FROM asset WHERE asset.id = ${id} AND ${test})`;

/** A subquery of an end user's assets. */
export const assetIdsOf = (user: UserScope): Sql => sql`(SELECT id FROM asset WHERE ${ofUser(user)})`;

/** Of the row `asset`: a JSON array of its pages and the lines of its transcript. */
export const longTexts = sql`(SELECT to_json(pages || strings(transcript, '$[*].text')) FROM asset_text WHERE asset_text.asset_id = asset.id)`;

/** About how long those are together. It does not read them. */
export const longTextBytes = (assetId: Sql): Sql =>
  sql`(SELECT octet_length(body) FROM asset_text WHERE asset_text.asset_id = ${assetId})`;

/** A table of the originals that a tenant has in our store, with those of earlier versions: once for each asset that has one. */
export const storedOriginals = (tenant: TenantId): Sql => sql`(
  SELECT file_id, user_id, size, created_at FROM asset JOIN stored_file ON stored_file.id = file_id
  WHERE asset.tenant_id = ${tenant} AND file_hash IS NOT NULL AND NOT is_linked
  UNION ALL SELECT earlier.file_id, user_id, earlier.size, created_at FROM asset_version earlier JOIN asset ON asset.id = asset_id
  WHERE earlier.tenant_id = ${tenant}) stored_original`;

/** A condition: the file is stored, and is not about to be removed. */
export const fileIsKept = (fileId: string): Sql =>
  sql`EXISTS (SELECT FROM stored_file WHERE id = ${fileId} AND discard_at IS NULL)`;

/** Those of the ids that name a stored file of any tenant. */
export async function knownFiles(session: Session, ids: string[]): Promise<Set<string>> {
  return new Set(await session.column<string>(sql`SELECT id FROM stored_file WHERE id = ANY (${ids})`));
}
