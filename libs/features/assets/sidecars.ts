import { Injectable } from '@nestjs/common';
import { Database, sql, type TenantId, type Transaction } from '#platform';
import type { Asset } from './asset.js';

/** The XMP that came beside a file. It is kept, so that every later analysis reads it too. */
@Injectable()
export class Sidecars {
  constructor(private readonly database: Database) {}

  /** An asset with a sidecar has `corrections`, so most need no query. */
  async of({ tenantId, id, corrections }: Asset): Promise<string | undefined> {
    if (!corrections) return undefined;
    const row = await this.database.row<{ sidecar: string | null }>(
      sql`SELECT sidecar FROM asset_text WHERE tenant_id = ${tenantId} AND asset_id = ${id}`,
    );
    return row?.sidecar ?? undefined;
  }

  async remove(tx: Transaction, tenant: TenantId, assetId: string): Promise<void> {
    await tx.rows(sql`UPDATE asset_text SET sidecar = NULL WHERE tenant_id = ${tenant} AND asset_id = ${assetId}`);
  }

  /** Gives whether it differs from the one that the asset had. */
  save(tx: Transaction, { tenantId, id }: Asset, sidecar: string): Promise<boolean> {
    return tx.exists(sql`
      INSERT INTO asset_text (asset_id, tenant_id, sidecar) VALUES (${id}, ${tenantId}, ${sidecar})
      ON CONFLICT (asset_id) DO UPDATE SET sidecar = ${sidecar} WHERE asset_text.sidecar IS DISTINCT FROM ${sidecar} RETURNING asset_id`);
  }
}
