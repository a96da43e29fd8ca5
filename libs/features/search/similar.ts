import { Injectable } from '@nestjs/common';
import { assetNotFound, Assets } from '#assets';
import type { EmbeddingModel } from '#inference/models';
import { sql } from '#platform';
import type { Caller } from '#tenants';
import { EmbeddingSpaces, VectorRepository } from '#vectors';
import { byScores } from './ranking.js';
import type { Hit, PictureResults, SimilarBody, SimilarQuery, SimilarResults } from './schemas.js';
import { scopeOf, type Scope } from './scope.js';
import { SearchResultReader } from './search-result-reader.js';
import { VectorSearch } from './vector-search.js';

@Injectable()
export class Similar {
  constructor(
    private readonly assets: Assets,
    private readonly vectors: VectorRepository,
    private readonly spaces: EmbeddingSpaces,
    private readonly vectorSearch: VectorSearch,
    private readonly hits: SearchResultReader,
  ) {}

  async to(caller: Caller, assetId: string, { limit, minScore, ...filters }: SimilarBody): Promise<SimilarResults> {
    const { tenant } = caller;
    const { trashedAt, picture, media } = await this.assets.get(tenant, assetId);
    if (trashedAt) throw assetNotFound();
    // A document is like another by what it says, and anything else by its looks.
    const passages = await this.spaces.passages();
    const isDocument = !picture && !media?.video;
    const [text] = isDocument ? await this.vectors.ofAsset(tenant, passages.name, assetId) : [];
    const model = text ? passages : await this.spaces.pictures();
    const own = text ?? (await this.vectors.ofAsset(tenant, model.name, assetId))[0];
    const wanted = scopeOf(caller, filters);
    if (!own) return { assetId, results: [], total: 0, reason: 'no-embedding' };

    const scope = { ...wanted, where: sql`${wanted.where} AND asset.id <> ${assetId}` };
    return { assetId, ...(await this.nearest(caller, model, own.vector, scope, { limit, minScore })) };
  }

  async nearest(
    caller: Caller,
    { name, calibration }: EmbeddingModel,
    vector: Float32Array,
    scope: Scope,
    { limit, minScore }: SimilarQuery,
  ): Promise<PictureResults> {
    const query = { model: name, calibration: calibration.similar, vector };
    let results: Hit[] = [];
    let isShort = false;
    for await (const found of this.vectorSearch.widening(caller.tenant, [query], scope, {
      minScore,
      first: Math.max(64, 4 * limit),
    })) {
      results = await Array.fromAsync(
        await this.hits.page(caller, byScores(found), scope, { sort: 'relevance' }, { page: 1, limit }),
      );
      isShort = found.capped && results.length < limit;
      if (results.length === limit) break;
    }
    return { results, total: results.length, ...(isShort && { totalIsCapped: true }) };
  }
}
