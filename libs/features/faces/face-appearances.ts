import { Injectable } from '@nestjs/common';
import { Database, sql, type TenantId } from '#platform';
import { joinSpans, type Span } from './appearance.js';

export interface WantedPeople {
  /** Whole names. Case and accents do not count. */
  names: string[];
  personIds: string[];
}

/** Tells when people are seen in videos. */
@Injectable()
export class FaceAppearances {
  constructor(private readonly database: Database) {}

  /** By asset, the spans in which any of these people is seen, in order. Pictures, and videos without them, are left out. */
  async spansOf(tenant: TenantId, assetIds: string[], wanted: WantedPeople): Promise<Map<string, Span[]>> {
    const { names, personIds } = wanted;
    if (assetIds.length === 0 || names.length + personIds.length === 0) return new Map();
    const faces = await this.database.rows<{ assetId: string; spans: Span[] }>(sql`
      SELECT asset_id, appearance -> 'spans' AS spans FROM face
      WHERE tenant_id = ${tenant} AND asset_id = ANY (${assetIds}) AND appearance IS NOT NULL
        AND (person_id = ANY (${personIds}) OR fold(name) IN (SELECT fold(unnest(${names}::text[]))))`);
    const byAsset = Map.groupBy(faces, ({ assetId }) => assetId);
    return new Map(Array.from(byAsset, ([id, own]) => [id, joinSpans(own.flatMap(({ spans }) => spans))]));
  }
}
