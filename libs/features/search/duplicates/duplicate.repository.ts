import { Injectable } from '@nestjs/common';
import { Database, decodeVector, sql, type Sql, type TenantId } from '#platform';

export type Pair = [string, string];

const uncompared = (model: string): Sql =>
  sql`FROM asset_vector WHERE model = ${model} AND moment = 0 AND NOT compared AND indexed`;

/** The pairs of assets that show the same picture, and the assets that are still to be compared with the others. */
@Injectable()
export class DuplicateRepository {
  constructor(private readonly database: Database) {}

  async tenantsWaiting(model: string): Promise<TenantId[]> {
    const rows = await this.database.rows<{ tenantId: TenantId }>(sql`
      SELECT DISTINCT tenant_id ${uncompared(model)} AND tenant_id NOT IN (SELECT tenant_id FROM job WHERE name = 'duplicates.scan' AND failed_at IS NULL)`);
    return rows.map(({ tenantId }) => tenantId);
  }

  async countWaiting(tenant: TenantId, model: string, where: Sql): Promise<number> {
    const { count } = await this.database.one<{ count: number }>(sql`
      SELECT count(*) ${uncompared(model)} AND tenant_id = ${tenant} AND EXISTS (SELECT FROM asset WHERE id = asset_id AND ${where})`);
    return count;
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
        INSERT INTO near_duplicate SELECT ${tenant}, one.id, other.id FROM asset one, asset other
        WHERE one.id = ANY (${pair}) AND other.id = ANY (${pair}) AND one.id < other.id FOR KEY SHARE ON CONFLICT DO NOTHING`);
    await this.database.rows(sql`UPDATE asset_vector SET compared = true WHERE id = ANY (${vectorIds})`);
  }

  async pairs(tenant: TenantId): Promise<Pair[]> {
    const rows = await this.database.rows<{ assetId: string; otherId: string }>(sql`
      SELECT asset_id, other_id FROM near_duplicate WHERE tenant_id = ${tenant}`);
    return rows.map(({ assetId, otherId }) => [assetId, otherId]);
  }
}
