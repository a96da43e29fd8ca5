import { Injectable } from '@nestjs/common';
import { Outbox } from '#jobs';
import { Database, NotFound, Settings, sql, type TenantId, type Transaction } from '#platform';
import type { Actor } from '#tenants';
import { assetNotFound } from '../asset-id.js';
import type { AssetStatus } from '../asset.js';
import { unexpired } from '../assets.repository.js';
import { PathInUse, Paths } from '../paths/paths.js';
import { AssetHistory } from './asset-history.js';
import { Erasure } from './erasure.js';
import type { BulkDeleted, BulkRestored, Deleted, Restored } from './schemas.js';

const assets = (count: number): string => `${count} asset${count === 1 ? '' : 's'}`;

@Injectable()
export class Trash {
  constructor(
    private readonly settings: Settings,
    private readonly database: Database,
    private readonly paths: Paths,
    private readonly erasure: Erasure,
    private readonly outbox: Outbox,
    private readonly history: AssetHistory,
  ) {}

  async delete(actor: Actor, id: string, force: boolean): Promise<Deleted> {
    if (force) {
      if ((await this.erasure.erase(actor, [id])) === 0) throw assetNotFound();
      return { id, message: 'Asset permanently deleted', trashed: false, purgeAt: null };
    }
    await this.database.transaction((tx) => this.moveIn(tx, actor, [id]));
    // Deleting twice is no error, and does not put the purge off.
    const found = await this.database.row<{ trashedAt: Date | null }>(sql`
      SELECT trashed_at FROM asset WHERE tenant_id = ${actor.tenant} AND id = ${id} AND ${unexpired}`);
    if (!found) throw assetNotFound();
    return { id, message: 'Asset moved to trash', trashed: true, purgeAt: this.purgeTime(found.trashedAt) };
  }

  async deleteMany(actor: Actor, ids: string[], force: boolean, onlyTrashed: boolean): Promise<BulkDeleted> {
    const deletedCount = await (force
      ? this.erasure.erase(actor, ids, onlyTrashed)
      : this.database.transaction((tx) => this.moveIn(tx, actor, ids)));
    const message = `${assets(deletedCount)} ${force ? 'permanently deleted' : 'moved to trash'}`;
    return { deletedCount, message, trashed: !force, purgeAt: force ? null : this.purgeTime(null) };
  }

  async restore(actor: Actor, id: string): Promise<Restored> {
    const { restored, conflicts } = await this.database.transaction((tx) => this.moveOut(tx, actor, [id]));
    if (conflicts[0]) throw conflicts[0];
    if (!restored[0]) throw new NotFound('Asset not found in the trash');
    return { id, status: restored[0].status, message: 'Asset restored' };
  }

  async restoreMany(actor: Actor, ids: string[]): Promise<BulkRestored> {
    const { restored, conflicts } = await this.database.transaction((tx) => this.moveOut(tx, actor, ids));
    const left =
      conflicts.length > 0 ? `. ${assets(conflicts.length)} stayed in the trash, as others have the same paths` : '';
    return { restoredCount: restored.length, message: `${assets(restored.length)} restored${left}` };
  }

  /** Gives how many were not in the trash already. */
  async moveIn(tx: Transaction, actor: Actor, ids: string[]): Promise<number> {
    const moved = await tx.rows<{ id: string; userId: string }>(sql`
      UPDATE asset SET trashed_at = now(), updated_at = clock_timestamp()
      WHERE tenant_id = ${actor.tenant} AND id = ANY (${ids}) AND trashed_at IS NULL RETURNING id, user_id`);
    const movedIds = moved.map(({ id }) => id);
    await this.erasure.purgeCopies(tx, actor.tenant, movedIds);
    await this.history.record(tx, actor, 'trashed', moved);
    return moved.length;
  }

  /** An asset whose path another has taken stays in the trash. */
  async moveOut(
    tx: Transaction,
    actor: Actor,
    ids: string[],
  ): Promise<{ restored: { status: AssetStatus }[]; conflicts: PathInUse[] }> {
    const conflicts = await this.conflictsOf(tx, actor.tenant, ids);
    const restored = await tx.rows<{ id: string; userId: string; status: AssetStatus; unfetched: boolean }>(sql`
      UPDATE asset SET trashed_at = NULL, updated_at = clock_timestamp()
      WHERE tenant_id = ${actor.tenant} AND id = ANY (${ids}) AND id <> ALL (${[...conflicts.keys()]}) AND trashed_at IS NOT NULL AND ${unexpired}
      RETURNING id, user_id, status, status = 'failed' AND source IS NOT NULL AS unfetched`);
    // Trashing ends a download, so restoring begins it again.
    for (const { id } of restored.filter(({ unfetched }) => unfetched))
      await this.outbox.add(tx, actor.tenant, { name: 'asset.resume', payload: { assetId: id } });
    await this.history.record(tx, actor, 'restored', restored);
    return { restored, conflicts: [...conflicts.values()] };
  }

  /** By the id of the asset that cannot come back. Of several with one path, the last that was trashed can. */
  private async conflictsOf(tx: Transaction, tenant: TenantId, ids: string[]): Promise<Map<string, PathInUse>> {
    const wanted = await tx.rows<{ id: string; userId: string; path: string }>(sql`
      SELECT id, user_id, path FROM asset WHERE tenant_id = ${tenant} AND id = ANY (${ids}) AND trashed_at IS NOT NULL AND path IS NOT NULL
      ORDER BY path, trashed_at DESC`);
    const holders = await this.paths.lock(
      tx,
      tenant,
      wanted.map(({ path }) => path),
    );
    const conflicts = new Map<string, PathInUse>();
    for (const asset of wanted) {
      const holder = holders.get(asset.path);
      if (holder)
        conflicts.set(
          asset.id,
          new PathInUse(asset.path, holder, '. Give this asset another path, and then restore it'),
        );
      else holders.set(asset.path, asset);
    }
    return conflicts;
  }

  private purgeTime(trashedAt: Date | null): string {
    return new Date((trashedAt?.getTime() ?? Date.now()) + this.settings.trashDays * 86_400_000).toISOString();
  }
}
