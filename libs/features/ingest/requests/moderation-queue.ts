import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import {
  AssetHistory,
  assetNotFound,
  AssetPages,
  AssetRecords,
  assetRecordSchema,
  Assets,
  Erasure,
  fileKeys,
  orderBy,
} from '#assets';
import { BadInput, Database, ObjectLinks, sql } from '#platform';
import type { Caller } from '#tenants';

export const queueQuerySchema = z.object({
  limit: z.coerce.number().int().min(1).max(100).default(20),
  offset: z.coerce.number().int().min(0).max(1e9).default(0),
});
export const queueSchema = z.object({
  assets: z.array(assetRecordSchema.extend({ previewUrl: z.string().describe('What was flagged, for ten minutes.') })),
  total: z.int(),
});
export const decisionSchema = z.object({ action: z.enum(['approve', 'reject']) });
export const decidedSchema = z.object({ asset: assetRecordSchema });

/** The queue of assets that moderation has held. */
@Injectable()
export class ModerationQueue {
  constructor(
    private readonly database: Database,
    private readonly links: ObjectLinks,
    private readonly assets: Assets,
    private readonly pages: AssetPages,
    private readonly records: AssetRecords,
    private readonly history: AssetHistory,
    private readonly erasure: Erasure,
  ) {}

  async pending(
    caller: Caller,
    { limit, offset }: z.output<typeof queueQuerySchema>,
  ): Promise<z.output<typeof queueSchema>> {
    const where = sql`asset.status = 'pending_moderation' AND asset.trashed_at IS NULL`;
    const slice = sql`LIMIT ${limit} OFFSET ${offset}`;
    const [page, total] = await Promise.all([
      this.pages.read(caller.tenant, { where, order: orderBy('added-desc'), slice }),
      this.pages.count(caller.tenant, { where }),
    ]);
    const assets = (await Array.fromAsync(this.pages.withText(caller.tenant, page, 'shown'))).flat();
    const preview = { mimeType: 'image/jpeg', name: 'preview.jpg', inline: true };
    const shown = assets.map(async (asset) => ({
      ...this.records.of(asset, caller),
      previewUrl: await this.links.download(asset.id, fileKeys(asset).review, 600, preview),
    }));
    return { assets: await Promise.all(shown), total };
  }

  decide(
    caller: Caller,
    id: string,
    { action }: z.output<typeof decisionSchema>,
  ): Promise<z.output<typeof decidedSchema>> {
    return this.database.transaction(async (tx) => {
      const asset = await this.assets.lock(tx, caller.tenant, id);
      if (!asset) throw assetNotFound();
      const status = asset.trashedAt ? 'trashed' : asset.status;
      if (status !== 'pending_moderation')
        throw new BadInput(`The asset is not pending moderation: its status is ${status}`);
      const moderation = { flagged: true, categories: [], model: null, ...asset.ai.moderation, decision: action };
      const changed = await this.assets.update(tx, caller.tenant, id, {
        status: action === 'approve' ? 'completed' : 'rejected',
        ai: { ...asset.ai, moderation },
      });
      if (action === 'approve') await this.history.record(tx, caller, 'approved', [asset]);
      else await this.history.record(tx, caller, 'rejected', await this.erasure.blockFile(tx, asset, 'rejected'));
      return { asset: this.records.of(changed, caller) };
    });
  }
}
