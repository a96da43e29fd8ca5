import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { Assets, checkJson, joinAsset, mergeMetadata, metadataSchema } from '#assets';
import {
  Database,
  NotFound,
  plainText,
  Settings,
  sql,
  type Acknowledgement,
  type Session,
  type Sql,
  type TenantId,
  type Transaction,
} from '#platform';
import { ownedBy, type Caller } from '#tenants';

const name = plainText.min(1).max(500);
export const groupInputSchema = z.object({ name, metadata: metadataSchema.default({}) });
export const groupPatchSchema = z
  .object({ name, metadata: metadataSchema.describe('Merged in, key by key. A key set to null is removed.') })
  .partial();
export const membersSchema = z.object({ ids: z.array(z.string()).max(10_000) });
export const groupSchema = groupInputSchema
  .extend({
    id: z.uuid(),
    userId: z.string(),
    assetIds: z.array(z.uuid()).describe('In the order they were added, less those in the trash.'),
    createdAt: z.iso.datetime(),
  })
  .meta({ id: 'Group' });

export type GroupInput = z.output<typeof groupInputSchema>;
export type Group = z.output<typeof groupSchema>;

export const groupNotFound = (): NotFound => new NotFound('Group not found');
const columns = (caller: Caller): Sql => sql`id, name, metadata, user_id, created_at, ARRAY(
  SELECT asset_id FROM group_member ${joinAsset} WHERE group_id = asset_group.id AND trashed_at IS NULL AND ${ownedBy(caller, sql`asset.user_id`)} ORDER BY position) AS asset_ids`;

/** A subquery of the assets in a group. */
export const membersOf = (groupId: string): Sql => sql`SELECT asset_id FROM group_member WHERE group_id = ${groupId}`;

@Injectable()
export class Groups {
  constructor(
    private readonly settings: Settings,
    private readonly database: Database,
    private readonly assets: Assets,
  ) {}

  create(caller: Caller, input: GroupInput): Promise<Group> {
    const { tenant, userId } = caller;
    checkJson('metadata', input.metadata, this.settings);
    return this.database.one(sql`
      INSERT INTO asset_group (tenant_id, user_id, name, metadata) VALUES (${tenant}, ${userId}, ${input.name}, ${input.metadata}) RETURNING ${columns(caller)}`);
  }

  list(caller: Caller): Promise<Group[]> {
    return this.database.rows(
      sql`SELECT ${columns(caller)} FROM asset_group WHERE tenant_id = ${caller.tenant} AND ${ownedBy(caller)} ORDER BY created_at`,
    );
  }

  async get(caller: Caller, id: string, session: Session = this.database): Promise<Group> {
    const group = await session.row<Group>(
      sql`SELECT ${columns(caller)} FROM asset_group WHERE tenant_id = ${caller.tenant} AND id = ${id}`,
    );
    if (!group) throw groupNotFound();
    return group;
  }

  edit(caller: Caller, id: string, patch: Partial<GroupInput>): Promise<Group> {
    return this.change(caller, id, (tx, group) => {
      const metadata = mergeMetadata(group.metadata, patch.metadata ?? {});
      checkJson('metadata', metadata, this.settings);
      return tx.rows(
        sql`UPDATE asset_group SET name = ${patch.name ?? group.name}, metadata = ${metadata} WHERE id = ${id}`,
      );
    });
  }

  addAssets(caller: Caller, id: string, assetIds: string[]): Promise<Group> {
    return this.change(caller, id, async (tx) => {
      await this.assets.hold(tx, caller.tenant, assetIds);
      await tx.rows(
        sql`INSERT INTO group_member (group_id, asset_id) SELECT ${id}, unnest(${assetIds}::uuid[]) ON CONFLICT DO NOTHING`,
      );
    });
  }

  /** Puts an asset in each group that holds one of the others, at that one's place. */
  async addWherever(tx: Transaction, tenant: TenantId, assetId: string, otherIds: string[]): Promise<void> {
    await tx.rows(sql`
      INSERT INTO group_member (group_id, asset_id, position) OVERRIDING SYSTEM VALUE
      SELECT group_id, ${assetId}, min(position) FROM group_member JOIN asset_group ON asset_group.id = group_id
      WHERE tenant_id = ${tenant} AND asset_id = ANY (${otherIds}) GROUP BY group_id ON CONFLICT DO NOTHING`);
  }

  removeAssets(caller: Caller, id: string, assetIds: string[]): Promise<Group> {
    return this.change(caller, id, async (tx) => {
      await this.assets.hold(tx, caller.tenant, assetIds);
      await tx.rows(sql`DELETE FROM group_member WHERE group_id = ${id} AND asset_id = ANY (${assetIds})`);
    });
  }

  async remove(caller: Caller, id: string): Promise<Acknowledgement> {
    const removal = sql`DELETE FROM asset_group WHERE tenant_id = ${caller.tenant} AND id = ${id} RETURNING id`;
    if (!(await this.database.exists(removal))) throw groupNotFound();
    return { id, message: 'Group deleted successfully' };
  }

  private change(
    caller: Caller,
    id: string,
    write: (tx: Transaction, group: GroupInput) => Promise<unknown>,
  ): Promise<Group> {
    return this.database.transaction(async (tx) => {
      const group = await tx.row<GroupInput>(
        sql`SELECT name, metadata FROM asset_group WHERE tenant_id = ${caller.tenant} AND id = ${id} FOR NO KEY UPDATE`,
      );
      if (!group) throw groupNotFound();
      await write(tx, group);
      return this.get(caller, id, tx);
    });
  }
}
