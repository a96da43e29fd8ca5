import { Injectable } from '@nestjs/common';
import { matching, orderBy } from '#assets';
import { Database, sql, type Sql, type TenantId } from '#platform';
import type { Ranking } from './ranking.js';
import type { Scope } from './scope.js';

/** A query counts as common if one asset in this many matches it. */
const commonShare = 25;
const sampled = 200;

/** Narrows a ranking to its newest matches. PostgreSQL cannot tell a common word from a rare one, so a sample decides. */
@Injectable()
export class NewestMatches {
  constructor(private readonly database: Database) {}

  async of(tenant: TenantId, ranking: Ranking, scope: Scope, limit: number): Promise<Ranking> {
    const ids =
      (ranking.ofEach && (await this.ofCommon(tenant, ranking.ofEach, scope, limit + 1))) ??
      (await this.ids(sql`
        SELECT id FROM (SELECT id, created_at ${matching(tenant, { where: sql`${scope.where} AND ${ranking.where}` })} OFFSET 0) asset
        ORDER BY ${orderBy('added-desc')} LIMIT ${limit + 1}`));
    const hits = sql`JOIN unnest(${ids.slice(0, limit)}::uuid[]) AS hit (id) ON hit.id = asset.id`;
    return { ...ranking, join: hits, where: sql`true`, capped: ids.length > limit };
  }

  /** Goes through the assets from the newest. Nothing if too few of them match for that to be quicker than the index. */
  private async ofCommon(tenant: TenantId, test: Sql, { where }: Scope, limit: number): Promise<string[] | undefined> {
    let ids: string[] | undefined;
    for (const wanted of [sampled / commonShare, limit]) {
      ids = await this.ids(sql`
        SELECT id FROM (SELECT * ${matching(tenant, { where })} ORDER BY ${orderBy('added-desc')} LIMIT ${wanted * commonShare}) asset
        WHERE ${test} LIMIT ${wanted}`);
      if (ids.length < wanted) return undefined;
    }
    return ids;
  }

  private ids(statement: Sql): Promise<string[]> {
    return this.database.column(statement);
  }
}
