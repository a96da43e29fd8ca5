import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import type { EmbeddingModel } from '#inference/models';
import { WorkerRpc } from '#jobs';
import { decodeVector, shareWork, type TenantId } from '#platform';
import type { VectorQuery } from './vector-search.js';

/** A query's vector and calibration. The API loads no model, so it asks a worker; the next page finds the answer here. */
@Injectable()
export class QueryVectors {
  private readonly recent = new LRUCache<string, Promise<VectorQuery>>({ max: 2000 });

  constructor(private readonly rpc: WorkerRpc) {}

  of(tenant: TenantId, model: EmbeddingModel, text: string): Promise<VectorQuery> {
    return shareWork(() => this.knownOrAsked(tenant, model, text));
  }

  private knownOrAsked(tenant: TenantId, { name: model, picture }: EmbeddingModel, text: string): Promise<VectorQuery> {
    // By tenant, or a quick answer would tell one what another has searched for.
    const key = `${tenant}/${model}/${text}`;
    const known = this.recent.get(key);
    if (known) return known;
    const query = this.rpc
      .ask('query', 'query.encode', { model, text, kind: picture ? 'picture' : 'passage' })
      .then(({ vector, calibration }) => ({ model, vector: decodeVector(Buffer.from(vector, 'base64')), calibration }));
    this.recent.set(key, query);
    query.catch(() => this.recent.delete(key));
    return query;
  }
}
