import { Injectable } from '@nestjs/common';
import { dot } from '#inference/models';
import { VectorIndex, type TenantId, type VectorHit } from '#platform';
import { VectorRepository } from './vector.repository.js';

/** Reading this many from PostgreSQL takes about as long as asking Milvus. */
const maxCompared = 2000;

/** Finds the nearest vectors. Among a few assets it compares them all itself, which is exact whatever the index. */
@Injectable()
export class NearestVectors {
  constructor(
    private readonly vectors: VectorRepository,
    private readonly index: VectorIndex,
  ) {}

  async to(
    tenant: TenantId,
    model: string,
    vector: Float32Array,
    { limit, among }: { limit: number; among?: string[] },
  ): Promise<VectorHit[]> {
    const rows = among && (await this.vectors.ofFewAssets(tenant, model, among, maxCompared));
    if (!rows) return this.index.search(tenant, model, vector, { limit, among });
    const hits = rows.map((row) => ({ assetId: row.assetId, moment: row.moment, cosine: dot(vector, row.vector) }));
    return hits.sort((a, b) => b.cosine - a.cosine).slice(0, limit);
  }
}
