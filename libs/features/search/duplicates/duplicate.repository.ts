import { Injectable } from '@nestjs/common';
import { assetExists, matching } from '#assets';
import { openJobs } from '#jobs';
import { Database, decodeVector, sql, type Sql, type TenantId, type Transaction } from '#platform';
import { uncompared, VectorRepository } from '#vectors';

export type Pair = [string, string];

/** The pairs of assets that show the same picture, and the assets that are still to be compared with the others. */
@Injectable()
export class DuplicateRepository {
  constructor(
    private readonly database: Database,
    private readonly vectors: VectorRepository,
  ) {}

  tenantsWaiting(model: string): Promise<TenantId[]> {
    return this.database.column(sql`
      SELECT DISTINCT tenant_id ${uncompared(model)} AND tenant_id NOT IN (SELECT tenant_id FROM ${openJobs} WHERE name = 'duplicates.scan')`);
  }

  countWaiting(tenant: TenantId, model: string, where: Sql): Promise<number> {
    return this.database.value(sql`
      SELECT count(*) ${uncompared(model)} AND tenant_id = ${tenant} AND ${assetExists(sql`asset_id`, where)}`);
  }

  async waiting(
    tenant: TenantId,
    model: string,
    limit: number,
  ): Promise<{ id: number; assetId: string; vector: Float32Array }[]> {
    const rows = await this.database.rows<{ id: number; assetId: string; vector: Buffer }>(sql`
      SELECT id, asset_id, vector ${uncompared(model)} AND tenant_id = ${tenant} ORDER BY id LIMIT ${limit}`);
    return rows.map((row) => ({ ...row, vector: decodeVector(row.vector) }));
  }

  /** A pair is left out if one of them has been deleted meanwhile. */
  async record(tenant: TenantId, vectorIds: number[], pairs: Pair[]): Promise<void> {
    for (const pair of pairs)
      await this.database.rows(sql`
        WITH kept AS (SELECT id ${matching(tenant, { where: sql`id = ANY (${pair})` })} FOR KEY SHARE)
        INSERT INTO near_duplicate SELECT ${tenant}, one.id, other.id FROM kept one, kept other WHERE one.id < other.id ON CONFLICT DO NOTHING`);
    await this.vectors.markCompared(tenant, vectorIds);
  }

  /** For an asset that has got another file. */
  async clear(tx: Transaction, tenant: TenantId, assetId: string): Promise<void> {
    await tx.rows(
      sql`DELETE FROM near_duplicate WHERE tenant_id = ${tenant} AND (asset_id = ${assetId} OR other_id = ${assetId})`,
    );
  }

  async pairs(tenant: TenantId): Promise<Pair[]> {
    const rows = await this.database.rows<{ assetId: string; otherId: string }>(sql`
      SELECT asset_id, other_id FROM near_duplicate WHERE tenant_id = ${tenant}`);
    return rows.map(({ assetId, otherId }) => [assetId, otherId]);
  }
}
