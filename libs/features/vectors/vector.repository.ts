import { Injectable } from '@nestjs/common';
import { joinAsset } from '#assets';
import {
  Database,
  decodeVector,
  encodeVector,
  sql,
  totalsNamed,
  type Sql,
  type TenantId,
  type Transaction,
  type VectorRow,
} from '#platform';

/** As the contract has a vector: 1024 numbers. Zeros do not change a cosine. */
export const padded = (vector: Float32Array): number[] =>
  Array.from({ length: 1024 }, (_, index) => Number((vector[index] ?? 0).toPrecision(7)));

/** The part of an asset that a vector stands for. */
export interface Place {
  start?: number;
  end?: number;
  page?: number;
  text?: string;
}

/** The FROM and WHERE clauses of the main vectors that have not been compared with the others yet. */
export const uncompared = (model: string): Sql =>
  sql`FROM asset_vector WHERE model = ${model} AND moment = 0 AND NOT compared AND indexed`;

/** Vectors as PostgreSQL keeps them. Milvus is built from these. */
@Injectable()
export class VectorRepository {
  constructor(private readonly database: Database) {}

  /** The first is of the whole asset. A model gives the same bytes the same vector, so one that is already stored stays. */
  async save(
    tx: Transaction,
    tenant: TenantId,
    model: string,
    assetId: string,
    moments: { vector: Float32Array; place?: Place }[],
  ): Promise<void> {
    const vectors = moments.map(({ vector }) => encodeVector(vector));
    const places = moments.map(({ place }) => place ?? null);
    await tx.rows(sql`
      INSERT INTO asset_vector (tenant_id, asset_id, model, moment, vector, place)
      SELECT ${tenant}, ${assetId}, ${model}, number - 1, vector, place FROM unnest(${vectors}::bytea[], ${places}::jsonb[]) WITH ORDINALITY AS moment (vector, place, number)
      ON CONFLICT DO NOTHING`);
  }

  async copy(tx: Transaction, tenant: TenantId, fromAssetId: string, toAssetId: string): Promise<void> {
    await tx.rows(sql`
      INSERT INTO asset_vector (tenant_id, asset_id, model, moment, vector, place)
      SELECT tenant_id, ${toAssetId}, model, moment, vector, place FROM asset_vector WHERE tenant_id = ${tenant} AND asset_id = ${fromAssetId}`);
  }

  /** By asset, the vector of the whole in its `embeddingModel`. */
  async mainOf(tenant: TenantId, assetIds: string[], tx?: Transaction): Promise<Map<string, Float32Array>> {
    const rows = await (tx ?? this.database).rows<{ assetId: string; vector: Buffer }>(sql`
      SELECT asset_id, vector FROM asset_vector ${joinAsset} AND model = embedding_model AND moment = 0
      WHERE asset.tenant_id = ${tenant} AND asset.id = ANY (${assetIds})`);
    return new Map(rows.map(({ assetId, vector }) => [assetId, decodeVector(vector)]));
  }

  ofAsset(tenant: TenantId, model: string, assetId: string, tx?: Transaction): Promise<VectorRow[]> {
    return this.select(tenant, model, sql`asset_id = ${assetId} ORDER BY moment`, tx);
  }

  /** Nothing if they have more than `limit` between them. */
  async ofFewAssets(
    tenant: TenantId,
    model: string,
    assetIds: string[],
    limit: number,
  ): Promise<VectorRow[] | undefined> {
    const ids = await this.database.column<number>(sql`
      SELECT id FROM asset_vector WHERE tenant_id = ${tenant} AND model = ${model} AND asset_id = ANY (${assetIds}) LIMIT ${limit + 1}`);
    return ids.length > limit ? undefined : this.select(tenant, model, sql`id = ANY (${ids})`);
  }

  placesOfAsset(tenant: TenantId, model: string, assetId: string): Promise<Place[]> {
    return this.database.column(sql`
      SELECT place FROM asset_vector WHERE tenant_id = ${tenant} AND model = ${model} AND asset_id = ${assetId} AND place IS NOT NULL ORDER BY moment`);
  }

  after(tenant: TenantId, model: string, id: number, limit: number): Promise<VectorRow[]> {
    return this.select(tenant, model, sql`id > ${id} ORDER BY id LIMIT ${limit}`);
  }

  async markIndexed(tx: Transaction, tenant: TenantId, ids: number[]): Promise<void> {
    await tx.rows(
      sql`UPDATE asset_vector SET indexed = true, indexed_at = clock_timestamp() WHERE tenant_id = ${tenant} AND id = ANY (${ids})`,
    );
  }

  /** With no `model`, those of every model. */
  async clear(tx: Transaction, tenant: TenantId, assetId: string, model?: string): Promise<void> {
    await tx.rows(
      sql`DELETE FROM asset_vector WHERE tenant_id = ${tenant} AND asset_id = ${assetId} AND model = coalesce(${model ?? null}, model)`,
    );
  }

  /** They have been compared with the others, for near duplicates. */
  async markCompared(tenant: TenantId, ids: number[]): Promise<void> {
    await this.database.rows(
      sql`UPDATE asset_vector SET compared = true WHERE tenant_id = ${tenant} AND id = ANY (${ids})`,
    );
  }

  /** The highest id that has been given out. */
  lastId(): Promise<number> {
    return this.database.value(sql`SELECT last_value AS last FROM asset_vector_id_seq`);
  }

  /** Of all tenants, from one id up to another. */
  between(
    model: string,
    from: number,
    to: number,
  ): Promise<{ id: number; tenantId: TenantId; assetId: string; indexed: boolean }[]> {
    return this.database.rows(sql`
      SELECT id, tenant_id, asset_id, indexed FROM asset_vector WHERE model = ${model} AND id >= ${from} AND id < ${to}`);
  }

  modelsOf(tenant: TenantId, assetId: string): Promise<{ model: string; indexed: boolean }[]> {
    return this.database.rows(
      sql`SELECT model, bool_and(indexed) AS indexed FROM asset_vector WHERE tenant_id = ${tenant} AND asset_id = ${assetId} GROUP BY model`,
    );
  }

  models(): Promise<string[]> {
    return this.database.column(sql`SELECT DISTINCT model FROM asset_vector`);
  }

  async hasAny(tenant: TenantId, model: string): Promise<boolean> {
    return this.database.exists(
      sql`SELECT id FROM asset_vector WHERE tenant_id = ${tenant} AND model = ${model} ORDER BY id LIMIT 1`,
    );
  }

  /** In the same order. */
  async placesOf(
    tenant: TenantId,
    moments: { assetId: string; model: string; moment: number }[],
  ): Promise<(Place | null)[]> {
    if (moments.length === 0) return [];
    return this.database.column(sql`
      SELECT (SELECT place FROM asset_vector WHERE tenant_id = ${tenant} AND asset_id = (wanted ->> 'assetId')::uuid AND model = wanted ->> 'model' AND moment = (wanted ->> 'moment')::int)
      FROM jsonb_array_elements(${JSON.stringify(moments)}) AS wanted`);
  }

  /** The database's own clock, by which `indexed_at` is set. */
  now(): Promise<string> {
    return this.database.value(sql`SELECT clock_timestamp()::text AS now`);
  }

  /** How many are in Milvus now, from running totals. */
  countIndexed(model: string): Promise<number> {
    return this.database.value(sql`
      SELECT coalesce(sum(amount), 0)::bigint AS count FROM ${totalsNamed('vectors')} WHERE key = ${model}`);
  }

  /** The vectors that were in Milvus by that time, and are still stored. */
  countIndexedBy(model: string, time: string): Promise<number> {
    return this.database.value(sql`
      SELECT count(*) FROM asset_vector WHERE model = ${model} AND indexed AND coalesce(indexed_at < ${time}, true)`);
  }

  /** How many vectors of each tenant Milvus should hold. */
  indexedCounts(model: string): Promise<{ tenant: TenantId; count: number }[]> {
    return this.database.rows(sql`
      SELECT tenant_id AS tenant, count(*) FROM asset_vector WHERE model = ${model} AND indexed GROUP BY tenant_id`);
  }

  private async select(tenant: TenantId, model: string, rest: Sql, tx?: Transaction): Promise<VectorRow[]> {
    const rows = await (tx ?? this.database).rows<Omit<VectorRow, 'vector'> & { vector: Buffer }>(sql`
      SELECT id, asset_id, moment, vector FROM asset_vector WHERE tenant_id = ${tenant} AND model = ${model} AND ${rest}`);
    return rows.map((row) => ({ ...row, vector: decodeVector(row.vector) }));
  }
}
