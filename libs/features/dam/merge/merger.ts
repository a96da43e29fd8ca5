import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import {
  AssetHistory,
  assetNotFound,
  Assets,
  blockedStatuses,
  checkAnnotations,
  Erasure,
  Trash,
  type Asset,
} from '#assets';
import { FaceNameMerger, FaceRepository } from '#faces';
import { acknowledgementSchema, Conflict, Database, Settings, type TenantId, type Transaction } from '#platform';
import type { Caller } from '#tenants';
import { Groups } from '../groups.js';
import { mergedFields } from './merged-fields.js';

export const mergeSchema = z.object({
  keepId: z.string().toLowerCase(),
  ids: z
    .array(z.string().toLowerCase())
    .min(1)
    .max(100)
    .describe('Its copies. Where several have a field that it lacks, the first gives it.'),
});
export const mergedSchema = acknowledgementSchema.extend({ trashedIds: z.array(z.uuid()) });

export type Merge = z.output<typeof mergeSchema>;
export type Merged = z.output<typeof mergedSchema>;

/** `POST /v1/assets/merge`: one asset takes over what was written on its copies, which go to the trash. */
@Injectable()
export class Merger {
  constructor(
    private readonly settings: Settings,
    private readonly database: Database,
    private readonly assets: Assets,
    private readonly groups: Groups,
    private readonly faces: FaceRepository,
    private readonly names: FaceNameMerger,
    private readonly trash: Trash,
    private readonly erasure: Erasure,
    private readonly history: AssetHistory,
  ) {}

  merge(caller: Caller, { keepId, ids }: Merge): Promise<Merged> {
    const { tenant } = caller;
    return this.database.transaction(async (tx) => {
      await this.faces.lockNames(tx, tenant);
      const all = await this.lockAll(tx, tenant, [...new Set([keepId, ...ids])]);
      const kept = assertKeepable(all.find(({ id }) => id === keepId));
      // What is in the trash already was discarded, or was merged by an earlier call.
      const others = all.filter(({ id, trashedAt }) => id !== keepId && !trashedAt);
      if (others.some(({ userId }) => userId !== kept.userId))
        throw new Conflict("These assets belong to different users. Merge each user's copies by themselves");
      const otherIds = others.map(({ id }) => id);
      if (others.length > 0) {
        const changes = mergedFields(kept, others);
        checkAnnotations(changes, this.settings);
        const ai = await this.names.merge(tx, kept, otherIds);
        await this.groups.addWherever(tx, tenant, keepId, otherIds);
        // First, since the kept asset may take the path of one of them.
        await this.trash.moveIn(tx, caller, otherIds);
        await this.assets.update(tx, tenant, keepId, { ...changes, ai });
        if (changes.requiresSignature && !kept.requiresSignature) await this.erasure.purgeCopies(tx, tenant, [keepId]);
        await this.history.record(tx, caller, 'merged', [kept]);
      }
      return { id: keepId, trashedIds: otherIds, message: `${others.length} merged, and moved to trash` };
    });
  }

  /** Gives them in the order of `ids`. They are locked in another, so that two merges of the same assets cannot deadlock. */
  private async lockAll(tx: Transaction, tenant: TenantId, ids: string[]): Promise<Asset[]> {
    await this.assets.hold(tx, tenant, ids);
    const assets: Asset[] = [];
    for (const id of ids.toSorted()) {
      const asset = await this.assets.lock(tx, tenant, id);
      if (asset) assets[ids.indexOf(id)] = asset;
    }
    return assets;
  }
}

/** Merging into any other would leave no copy that can be used. */
function assertKeepable(asset?: Asset): Asset {
  if (!asset) throw assetNotFound();
  if (asset.trashedAt) throw new Conflict('The asset to keep is in the trash. Restore it, or keep another');
  if (!asset.deliverable || blockedStatuses.includes(asset.status))
    throw new Conflict(`The asset to keep has not passed its checks: its status is ${asset.status}`);
  return asset;
}
