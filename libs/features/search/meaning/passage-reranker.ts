import { hash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Assets } from '#assets';
import { cosineFor } from '#inference/models';
import { WorkerRpc } from '#jobs';
import { Settings, type TenantId, type VectorHit } from '#platform';
import { VectorRepository } from '#vectors';
import { narrowed, type Scope } from '../scope.js';
import type { VectorQuery } from '../vector-search.js';
import { relevant } from './fusion.js';
import { maxGain, reranked } from './reranking.js';

/** Each takes about a tenth of a second of one core. */
const maxRead = 5;
/** Of the nearest hits, this many are looked through for those that the caller may see. */
const maxConsidered = 2048;

/** Has a cross-encoder read the nearest few passages. Vectors tell what a passage is about, but not whether it answers a question. */
@Injectable()
export class PassageReranker {
  /** The next page of a search finds its verdicts here. */
  private readonly recent = new LRUCache<string, number[]>({ max: 2000 });

  constructor(
    private readonly settings: Settings,
    private readonly assets: Assets,
    private readonly vectors: VectorRepository,
    private readonly rpc: WorkerRpc,
  ) {}

  /** `hits` are in order, the nearest first. Only those in the scope are read, so no other asset changes a score. */
  async rerank(
    text: string,
    { model, calibration }: VectorQuery,
    scope: Scope,
    hits: VectorHit[],
  ): Promise<VectorHit[]> {
    const { tenant } = scope.library;
    const least = cosineFor(calibration, relevant) - maxGain / calibration.steepness;
    // Moment 0 stands for the whole asset, and has no text.
    const hopeful = hits.slice(0, maxConsidered).filter(({ moment, cosine }) => moment > 0 && cosine >= least);
    if (hopeful.length === 0 || this.settings.rerankingModel === 'none') return hits;
    const ids = [...new Set(hopeful.map(({ assetId }) => assetId))];
    const shown = new Set(await this.assets.idsWhere(tenant, narrowed(scope, { is: 'among', ids }).where, ids.length));
    const chosen = hopeful.filter(({ assetId }) => shown.has(assetId)).slice(0, maxRead);
    const places = await this.vectors.placesOf(
      tenant,
      chosen.map((hit) => ({ ...hit, model })),
    );
    const relevances = await this.relevancesOf(
      tenant,
      text,
      places.map((place) => place?.text ?? ''),
    );
    const verdicts = chosen.flatMap((hit, at) =>
      relevances[at] === undefined ? [] : { hit, relevance: relevances[at] },
    );
    return reranked(text, hits, verdicts, calibration.steepness);
  }

  private async relevancesOf(tenant: TenantId, query: string, passages: string[]): Promise<number[]> {
    if (passages.length === 0) return [];
    const key = hash('sha256', JSON.stringify([tenant, query, passages]));
    const known = this.recent.get(key);
    if (known) return known;
    const { relevances } = await this.rpc.ask('query', 'query.rerank', { query, passages });
    if (relevances.length > 0) this.recent.set(key, relevances);
    return relevances;
  }
}
