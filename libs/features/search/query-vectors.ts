import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import type { EmbeddingModel } from '#inference/models';
import { WorkerRpc } from '#jobs';
import { decodeVector, shareWork, type TenantId } from '#platform';

/** The vector of a query. The API loads no model, so it asks a worker; the next page finds the answer here. */
@Injectable()
export class QueryVectors {
  private readonly recent = new LRUCache<string, Promise<Float32Array>>({ max: 2000 });

  constructor(private readonly rpc: WorkerRpc) {}

  of(tenant: TenantId, model: EmbeddingModel, text: string): Promise<Float32Array> {
    return shareWork(() => this.knownOrAsked(tenant, model, text));
  }

  private knownOrAsked(
    tenant: TenantId,
    { name: model, picture }: EmbeddingModel,
    text: string,
  ): Promise<Float32Array> {
    // By tenant, or a quick answer would tell one what another has searched for.
    const key = `${tenant}/${model}/${text}`;
    const known = this.recent.get(key);
    if (known) return known;
    const vector = this.rpc
      .ask('query', 'query.encode', { model, text, kind: picture ? 'picture' : 'passage' })
      .then((reply) => decodeVector(Buffer.from(reply.vector, 'base64')));
    this.recent.set(key, vector);
    vector.catch(() => this.recent.delete(key));
    return vector;
  }
}
