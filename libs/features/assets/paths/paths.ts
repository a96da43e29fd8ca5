import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { Conflict, Database, optional, plainText, sql, type Session, type TenantId, type Transaction } from '#platform';
import { ownedBy, type Caller } from '#tenants';
import type { Asset } from '../asset.js';
import { unexpired } from '../assets.repository.js';
import { toSql } from '../listing/filter.js';
import { folderSchema, prefixOf } from './path.js';

export const foldersQuerySchema = z.object({
  parent: folderSchema.default('').describe('Default: the top.'),
  limit: z.coerce.number().int().min(1).max(1000).default(1000),
  cursor: optional(plainText.max(2000)).describe('The `nextCursor` of the page before.'),
});
export const foldersSchema = z.object({
  folders: z.array(z.object({ path: z.string(), assetCount: z.int().describe('With those of the folders in it.') })),
  nextCursor: z.string().nullable(),
});
export type FoldersQuery = z.output<typeof foldersQuerySchema>;
export type Folders = z.output<typeof foldersSchema>;

type Holder = Pick<Asset, 'id' | 'userId'>;

export class PathInUse extends Conflict {
  constructor(
    path: string,
    readonly holder: Holder,
    advice = '',
  ) {
    super(`The path ${path} is in use${advice}`);
  }
}

/** Which asset has which path. One in the trash keeps its path in its record, but does not hold it. */
@Injectable()
export class Paths {
  constructor(private readonly database: Database) {}

  holderOf(tenant: TenantId, path: string, session: Session = this.database): Promise<Holder | undefined> {
    return session.row(sql`
      SELECT id, user_id FROM asset WHERE tenant_id = ${tenant} AND path = ${path} AND trashed_at IS NULL AND ${unexpired}`);
  }

  /** Gives the assets that hold these paths. The others stay free for this transaction. */
  async lock(tx: Transaction, tenant: TenantId, paths: string[]): Promise<Map<string, Holder>> {
    if (paths.length === 0) return new Map();
    // Paths share 64 locks, since PostgreSQL has room for only some thousands.
    await tx.rows(sql`
      SELECT pg_advisory_xact_lock(hashtextextended(${`paths/${tenant}/`} || share, 0))
      FROM (SELECT DISTINCT hashtext(unnest(${paths}::text[])) & 63 AS share ORDER BY 1) shares`);
    const named = sql`tenant_id = ${tenant} AND path = ANY (${paths}) AND trashed_at IS NULL`;
    const holders = await tx.rows<Holder & { path: string }>(sql`
      WITH expired AS (UPDATE asset SET path = NULL WHERE ${named} AND NOT ${unexpired})
      SELECT id, user_id, path FROM asset WHERE ${named} AND ${unexpired}`);
    return new Map(holders.map((holder) => [holder.path, holder]));
  }

  async folders(caller: Caller, { parent, limit, cursor = '' }: FoldersQuery): Promise<Folders> {
    const prefix = prefixOf(parent);
    const found = await this.database.rows<Folders['folders'][number]>(sql`
      SELECT folder AS path, count(*) AS asset_count
      FROM asset, substr(asset.path, length(${prefix}) + 1) rest, LATERAL (SELECT ${prefix} || split_part(rest, '/', 1) AS folder) top
      WHERE tenant_id = ${caller.tenant} AND ${toSql({ is: 'folder', folder: parent }, caller.tenant)} AND strpos(rest, '/') > 0
        AND trashed_at IS NULL AND ${unexpired} AND ${ownedBy(caller)} AND folder > ${cursor}
      GROUP BY folder ORDER BY folder LIMIT ${limit + 1}`);
    const folders = found.slice(0, limit);
    return { folders, nextCursor: found.length > limit ? (folders.at(-1)?.path ?? null) : null };
  }
}
