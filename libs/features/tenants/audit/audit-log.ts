import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { Database, plainText, sql, type Session, type TenantId } from '#platform';

/** Who made a change. The system's own have no key. */
export interface Actor {
  tenant: TenantId;
  userId: string;
  keyId?: string | null;
}

export const auditQuerySchema = z.object({
  limit: z.coerce.number().int().min(1).max(1000).default(100),
  before: z.coerce.number().int().min(1).optional().describe('The `id` of the last entry of the page before.'),
  assetId: z.guid().optional(),
  action: plainText.max(100).optional(),
});
export const auditSchema = z.object({
  entries: z.array(
    z.object({
      id: z.int(),
      at: z.iso.datetime(),
      action: z.string().describe('Such as `asset.trashed` or `key.created`.'),
      keyId: z.uuid().nullable(),
      userId: z.string().describe('Who did it. Of `user.erased` and `user.exported`, to whom it was done.'),
      assetId: z.uuid().optional(),
      subject: z.string().optional().describe('The id of anything but an asset that was changed.'),
    }),
  ),
});
export type AuditQuery = z.output<typeof auditQuerySchema>;
export type AuditEntries = z.output<typeof auditSchema>;

@Injectable()
export class AuditLog {
  constructor(private readonly database: Database) {}

  async record(
    { tenant, userId, keyId }: Actor,
    action: string,
    subject?: string,
    session: Session = this.database,
  ): Promise<void> {
    await session.rows(sql`
      INSERT INTO audit_entry (tenant_id, action, key_id, user_id, subject) VALUES (${tenant}, ${action}, ${keyId ?? null}, ${userId}, ${subject ?? null})`);
  }

  async recordAssets(
    session: Session,
    { tenant, userId, keyId }: Actor,
    action: string,
    assets: { id: string; userId: string }[],
  ): Promise<void> {
    await session.rows(sql`
      INSERT INTO audit_entry (tenant_id, action, key_id, user_id, asset_id, owner_id)
      SELECT ${tenant}, ${action}, ${keyId ?? null}, ${userId}, * FROM unnest(${assets.map(({ id }) => id)}::uuid[], ${assets.map((asset) => asset.userId)}::text[])`);
  }

  async isErasedSince(session: Session, { tenant, userId }: Actor, ageMs: number): Promise<boolean> {
    const found = await session.row(sql`
      SELECT FROM audit_entry WHERE tenant_id = ${tenant} AND user_id = ${userId} AND action = 'user.erased'
        AND at > clock_timestamp() - make_interval(secs => ${ageMs / 1000}) LIMIT 1`);
    return found !== undefined;
  }

  async list(
    tenant: TenantId,
    { limit, before = Number.MAX_SAFE_INTEGER, assetId, action }: AuditQuery,
  ): Promise<AuditEntries> {
    const rows = await this.database.rows<AuditEntries['entries'][number]>(sql`
      SELECT id, at, action, key_id, user_id, asset_id, subject FROM audit_entry
      WHERE tenant_id = ${tenant} AND id < ${before} AND ${assetId ? sql`asset_id = ${assetId}` : sql`true`} AND ${action ? sql`action = ${action}` : sql`true`}
      ORDER BY id DESC LIMIT ${limit}`);
    return {
      entries: rows.map((row) => ({ ...row, assetId: row.assetId || undefined, subject: row.subject || undefined })),
    };
  }
}
