import { Injectable } from '@nestjs/common';
import { Assets, type ShownAsset } from '#assets';
import { cosineFor, scoreOf, type Calibration } from '#inference/models';
import { VectorIndex, type TenantId, type VectorHit } from '#platform';
import { NearestVectors, VectorRepository } from '#vectors';
import { maxMoments, type Moment, type Scored } from './ranking.js';
import type { Scope } from './scope.js';

/** A vector to search for, among those of one model. */
export interface VectorQuery {
  model: string;
  vector: Float32Array;
  calibration: Calibration;
  /** Corrects the cosines of the hits. */
  rerank?: (hits: VectorHit[]) => Promise<VectorHit[]>;
}

interface Near {
  assetId: string;
  model: string;
  moment: number;
  score: number;
}

/** A filter that keeps no more than this hands its ids to the vector search. A broader one is applied to the hits. */
const maxNarrow = 2000;
/** Where Milvus's limit leaves a broader filter short of hits, up to this many of its ids are searched after all, in parts. */
const maxBroad = 100_000;
const partSize = 10_000;

@Injectable()
export class VectorSearch {
  constructor(
    private readonly assets: Assets,
    private readonly vectors: VectorRepository,
    private readonly nearest: NearestVectors,
  ) {}

  /**
   * The assets that reach the score, in ever wider circles. `capped` says that some may be lacking; the last
   * circle is capped only at the most that Milvus returns.
   */
  async *widening(
    tenant: TenantId,
    vectorQueries: VectorQuery[],
    scope: Scope,
    { minScore = 0, first = 256 },
  ): AsyncIterable<Scored> {
    const ids = scope.narrowed ? await this.assets.idsWhere(tenant, scope.where, maxNarrow + 1) : undefined;
    let among = ids && ids.length <= maxNarrow ? ids : undefined;
    const open = among?.length !== 0;
    const searches = vectorQueries.map((vectorQuery) => ({ ...vectorQuery, found: [] as Near[], open }));
    for (let limit = first; ; limit = Math.min(limit * 8, VectorIndex.maxHits)) {
      await Promise.all(
        searches
          .filter(({ open }) => open)
          .map(async (search) => {
            const { model, vector, calibration } = search;
            const nearest = await this.nearestAmong(tenant, model, vector, limit, among);
            const hits = (await search.rerank?.(nearest)) ?? nearest;
            const good = hits.filter(({ cosine }) => cosine >= cosineFor(calibration, minScore));
            search.found = good.map(({ assetId, moment, cosine }) => ({
              assetId,
              moment,
              model,
              score: scoreOf(calibration, cosine),
            }));
            search.open = good.length === limit;
          }),
      );
      const bestFirst = searches.flatMap(({ found }) => found).sort((a, b) => b.score - a.score);
      const byAsset = Map.groupBy(bestFirst, ({ assetId }) => assetId);
      const scores = new Map(Array.from(byAsset, ([id, [best]]) => [id, best?.score ?? 0]));
      const capped = searches.some(({ open }) => open);
      yield { scores, capped, moments: (assets) => this.momentsOf(tenant, assets, byAsset) };
      if (!capped) return;
      if (limit < VectorIndex.maxHits) continue;
      if (among || !scope.narrowed) return;
      among = await this.assets.idsWhere(tenant, scope.where, maxBroad + 1);
      if (among.length > maxBroad) return;
    }
  }

  /** A true total, facets, and any sort but relevance need every hit above the threshold. */
  async all(tenant: TenantId, vectorQueries: VectorQuery[], scope: Scope, minScore: number): Promise<Scored> {
    return (await Array.fromAsync(this.widening(tenant, vectorQueries, scope, { minScore }))).reduce(
      (_, wider) => wider,
    );
  }

  private async nearestAmong(
    tenant: TenantId,
    model: string,
    vector: Float32Array,
    limit: number,
    ids?: string[],
  ): Promise<VectorHit[]> {
    if (!ids) return this.nearest.to(tenant, model, vector, { limit });
    let hits: VectorHit[] = [];
    for (let start = 0; start < ids.length; start += partSize)
      hits = hits.concat(
        await this.nearest.to(tenant, model, vector, { limit, among: ids.slice(start, start + partSize) }),
      );
    return hits.sort((a, b) => b.cosine - a.cosine).slice(0, limit);
  }

  private async momentsOf(
    tenant: TenantId,
    assets: ShownAsset[],
    byAsset: Map<string, Near[]>,
  ): Promise<Map<string, Moment[]>> {
    const best = assets
      .filter(({ picture }) => !picture)
      .flatMap(({ id }) => byAsset.get(id)?.slice(0, maxMoments + 1) ?? []);
    const places = await this.vectors.placesOf(tenant, best);
    const quoted = new Set(
      places.flatMap((place, index) => (place?.text ? `${best[index]?.assetId ?? ''} ${place.page ?? ''}` : [])),
    );
    const moments = new Map<string, Moment[]>();
    for (const [index, { assetId, score }] of best.entries()) {
      const place = places[index];
      // A page that is found by its looks and by its words is given once, with the words.
      const isRepeat = place?.page && !place.text && quoted.has(`${assetId} ${place.page}`);
      if (place && !isRepeat)
        moments.set(assetId, [...(moments.get(assetId) ?? []), { ...place, score }].slice(0, maxMoments));
    }
    return moments;
  }
}
