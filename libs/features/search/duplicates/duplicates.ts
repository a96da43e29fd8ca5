import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { AssetRecords, assetRecordSchema, Assets, matching } from '#assets';
import { WorkerRpc } from '#jobs';
import { Database, pageNumber, paginationSchema, sql, Unavailable, type Sql, type TenantId } from '#platform';
import type { Caller } from '#tenants';
import { EmbeddingSpaces } from '#vectors';
import { scopeOf } from '../scope.js';
import { DuplicateRepository } from './duplicate.repository.js';
import { componentsOf } from './groups.js';

export const duplicatesQuerySchema = z.object({
  page: pageNumber,
  limit: z.coerce.number().int().min(1).max(100).default(100).describe('Groups.'),
});
export const duplicatesSchema = z.object({
  groups: z.array(
    z.object({
      assets: z.array(assetRecordSchema).describe('The best first: the most pixels, then the most bytes. Up to 100.'),
    }),
  ),
  pagination: paginationSchema,
  pendingCount: z.int().describe('Assets that have not been compared yet. While there are any, groups may be missing.'),
});
export type DuplicatesQuery = z.output<typeof duplicatesQuerySchema>;
export type DuplicateGroups = z.output<typeof duplicatesSchema>;

const maxShown = 100;
/** More than this are left to the background, as a request could not wait for them. */
const maxAwaited = 500;

@Injectable()
export class Duplicates {
  constructor(
    private readonly database: Database,
    private readonly assets: Assets,
    private readonly records: AssetRecords,
    private readonly duplicates: DuplicateRepository,
    private readonly spaces: EmbeddingSpaces,
    private readonly rpc: WorkerRpc,
  ) {}

  async list(caller: Caller, { page, limit }: DuplicatesQuery): Promise<DuplicateGroups> {
    const { tenant } = caller;
    const { where } = scopeOf(caller, {});
    const pendingCount = await this.catchUp(tenant, where);
    const roots = componentsOf(await this.duplicates.pairs(tenant));
    const bestFirst = await this.database.column<string>(sql`
      SELECT id ${matching(tenant, { where })} AND id = ANY (${[...roots.keys()]})
      ORDER BY width::bigint * height DESC, size DESC, created_at, id`);
    const components = Map.groupBy(bestFirst, (id) => roots.get(id));
    const all = [...components.values()].filter(({ length }) => length > 1).sort((a, b) => b.length - a.length);
    const groups = [];
    for (const ids of all.slice((page - 1) * limit, page * limit)) {
      const assets = await this.assets.findMany(tenant, ids.slice(0, maxShown));
      groups.push({ assets: assets.map((asset) => this.records.of(asset, caller)) });
    }
    return { groups, pagination: { page, limit, total: all.length }, pendingCount };
  }

  /** Gives how many are left. */
  private async catchUp(tenant: TenantId, where: Sql): Promise<number> {
    const { name } = await this.spaces.pictures();
    const count = (): Promise<number> => this.duplicates.countWaiting(tenant, name, where);
    const waiting = await count();
    if (waiting === 0 || waiting > maxAwaited) return waiting;
    await this.rpc.ask('documents', 'duplicates.catchUp', { tenant }, 20).catch((error: unknown) => {
      if (!(error instanceof Unavailable)) throw error;
    });
    return count();
  }
}
