import { Injectable } from '@nestjs/common';
import { EmbeddingSpaces, VectorRepository } from '#vectors';
import { QueryVectors } from '../query-vectors.js';
import type { Scored } from '../ranking.js';
import type { Scope } from '../scope.js';
import { VectorSearch, type VectorQuery } from '../vector-search.js';
import { PassageReranker } from './passage-reranker.js';

/** A picture of a person suits a hint if adding the hint to "a person" divides the odds of its score by no more than this. */
const maxOddsLost = 7;
const leastScore = 0.05;

const oddsOf = (score: number): number => score / (1 - score);

/** Scores assets by how near their vectors are to that of a text. */
@Injectable()
export class MeaningVectors {
  constructor(
    private readonly vectors: VectorRepository,
    private readonly spaces: EmbeddingSpaces,
    private readonly queries: QueryVectors,
    private readonly vectorSearch: VectorSearch,
    private readonly reranker: PassageReranker,
  ) {}

  /** Over pictures and passages. */
  async near(text: string, scope: Scope, minScore: number): Promise<Scored> {
    const { tenant } = scope.library;
    const [ofPictures, ofPassages] = await Promise.all([
      this.queries.of(tenant, await this.spaces.pictures(), text),
      this.passageQueries(text, scope),
    ]);
    return this.vectorSearch.all(tenant, [ofPictures, ...ofPassages], scope, minScore);
  }

  /**
   * Among the pictures of a person, those that suit a hint such as "smiling". By itself such a word scores low for any
   * picture. But "a person smiling" is about as near to a picture of that as "a person" is, and "a person skiing" is not.
   */
  async suitingHint(hint: string, scope: Scope): Promise<Scored> {
    const { tenant } = scope.library;
    const model = await this.spaces.pictures();
    const scoresOf = async (text: string): Promise<Scored> => {
      const { vector } = await this.queries.of(tenant, model, text);
      return this.vectorSearch.all(
        tenant,
        [{ model: model.name, calibration: model.calibration.query, vector }],
        scope,
        leastScore,
      );
    };
    const [plain, hinted] = await Promise.all([scoresOf('a person'), scoresOf(`a person ${hint}`)]);
    const suiting = [...hinted.scores].filter(
      ([id, score]) => oddsOf(score) * maxOddsLost >= oddsOf(plain.scores.get(id) ?? 0),
    );
    return { ...hinted, scores: new Map(suiting) };
  }

  /** None for a tenant that has no passages, so that their models stay unloaded. */
  private async passageQueries(text: string, scope: Scope): Promise<VectorQuery[]> {
    const { tenant } = scope.library;
    const model = await this.spaces.passages();
    if (!(await this.vectors.hasAny(tenant, model.name))) return [];
    const query = await this.queries.of(tenant, model, text);
    return [{ ...query, rerank: (hits) => this.reranker.rerank(text, query, scope, hits) }];
  }
}
