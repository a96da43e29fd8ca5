import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import { Assets } from '#assets';
import { Database, decodeVector, Settings, sql, VectorIndex, type TenantId, type Transaction } from '#platform';
import { VectorRepository } from '#vectors';
import { FaceRepository } from './face.repository.js';
import { samePerson } from './matching.js';

/** Faces in the vector index. A face is known there by its asset and its `moment`. */
@Injectable()
export class FaceIndex {
  readonly model: string;

  constructor(
    settings: Settings,
    private readonly database: Database,
    private readonly assets: Assets,
    private readonly faces: FaceRepository,
    private readonly vectors: VectorRepository,
    private readonly index: VectorIndex,
  ) {
    this.model = settings.faceRecognitionModel;
  }

  /** Puts an asset's faces in, in place of any that it had. One that has no group is at first a person of its own. */
  async add(tenant: TenantId, assetId: string, replacing: boolean): Promise<{ id: string; vector: Float32Array }[]> {
    const faces = await this.database.transaction((tx) => this.store(tx, tenant, assetId));
    const rows = await this.vectors.ofAsset(tenant, this.model, assetId);
    if (replacing) await this.index.remove(tenant, this.model, [assetId]);
    await this.index.add(tenant, this.model, rows);
    const ids = rows.map(({ id }) => id);
    await this.database.transaction((tx) => this.vectors.markIndexed(tx, tenant, ids));
    return faces;
  }

  /** For each vector, the ids of up to `limit` faces that seem to be the same person's. */
  async matchesOf(tenant: TenantId, vectors: Float32Array[], limit: number): Promise<string[][]> {
    if (vectors.length === 0) return [];
    const matches = [];
    for (const hits of await this.index.searchEach(tenant, this.model, vectors, { limit })) {
      const near = hits.filter(({ cosine }) => cosine >= samePerson);
      const ids = await this.database.column<string>(sql`
        SELECT id FROM face WHERE tenant_id = ${tenant} AND model = ${this.model} AND NOT detached
          AND (asset_id, moment) IN (SELECT * FROM unnest(${near.map(({ assetId }) => assetId)}::uuid[], ${near.map(({ moment }) => moment)}::int[]))`);
      matches.push(ids);
    }
    return matches;
  }

  private async store(
    tx: Transaction,
    tenant: TenantId,
    assetId: string,
  ): Promise<{ id: string; vector: Float32Array }[]> {
    await this.faces.lockNames(tx, tenant);
    const asset = await this.assets.lock(tx, tenant, assetId);
    if (!asset) return [];
    const hasPrivate = sql`EXISTS (SELECT FROM face WHERE tenant_id = ${tenant} AND private_to = ${asset.userId} AND private_to <> '')`;
    await tx.rows(
      sql`UPDATE face SET private_to = ${asset.userId} WHERE asset_id = ${assetId} AND (${asset.config.byUser === true} OR ${hasPrivate})`,
    );
    const rows = await tx.rows<{ id: string; vector: Buffer; moment: number }>(sql`
      UPDATE face SET moment = place - 1, person_id = coalesce(person_id, gen_random_uuid())
      FROM (SELECT id, row_number() OVER (ORDER BY id) AS place FROM face WHERE asset_id = ${assetId} AND model = ${this.model} AND vector IS NOT NULL) numbered
      WHERE face.id = numbered.id RETURNING face.id, vector, moment`);
    const faces = rows
      .sort((a, b) => a.moment - b.moment)
      .map(({ id, vector }) => ({ id, vector: decodeVector(vector) }));
    const stored = await this.vectors.ofAsset(tenant, this.model, assetId, tx);
    const vectorsOf = (some: { vector: Float32Array }[]): Float32Array[] => some.map(({ vector }) => vector);
    if (!isDeepStrictEqual(vectorsOf(stored), vectorsOf(faces))) {
      await this.vectors.clear(tx, tenant, assetId, this.model);
      await this.vectors.save(tx, tenant, this.model, assetId, faces);
    }
    return faces;
  }
}
