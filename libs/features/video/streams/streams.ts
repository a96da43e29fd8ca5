import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { assertReleased, Assets, type Asset } from '#assets';
import type { Usage } from '#billing';
import { DerivedFiles, type Recipe } from '#derived';
import { JobStatuses } from '#jobs';
import { BadInput, Conflict, Database, type TenantId } from '#platform';

export const submitSchema = z.object({
  force: z.boolean().default(false).describe('Transcode again, even if there is a stream or a job.'),
});
export const submittedSchema = z.object({
  id: z.uuid(),
  status: z.enum(['ready', 'processing']),
  jobId: z.string().nullable().optional(),
  message: z.string(),
});
export type Submitted = z.output<typeof submittedSchema>;

export function streamUsage({ media }: Asset, version: string): Usage {
  return { type: 'hls_transcode', quantity: (media?.duration ?? 0) / 60, once: version };
}

export function streamRecipe(asset: Asset, version: string): Recipe {
  const units = Math.max(1, asset.media?.duration ?? 0);
  return { kind: 'stream', digest: version, queue: 'hls', units, price: [streamUsage(asset, version)] };
}

@Injectable()
export class Streams {
  constructor(
    private readonly database: Database,
    private readonly assets: Assets,
    private readonly statuses: JobStatuses,
    private readonly derived: DerivedFiles,
  ) {}

  submit(tenant: TenantId, id: string, force: boolean): Promise<Submitted> {
    return this.database.transaction(async (tx) => {
      const found = await this.assets.lock(tx, tenant, id);
      const asset = found?.status === 'pending_upload' && !found.trashedAt ? found : assertReleased(found);
      const unknownYet =
        !asset.deliverable && (asset.source !== null || /^(video\/|application\/octet)/.test(asset.mimeType));
      if (unknownYet) throw new Conflict(`The video has not passed its checks: its status is ${asset.status}`);
      if (!asset.media?.video) throw new BadInput(`Only a video can be streamed, and this asset is ${asset.mimeType}`);

      const open = await this.statuses.openFor(tx, tenant, 'hls_transcode', id);
      if (!force && (open ?? asset.stages.stream?.status === 'pending'))
        return {
          id,
          status: 'processing',
          jobId: open ? String(open) : null,
          message: 'The transcode is already under way',
        };
      if (!force && asset.hlsStream) return { id, status: 'ready', message: 'The stream already exists' };
      const taskId = await this.statuses.create(tx, tenant, 'hls_transcode', id);
      const recipe = { ...streamRecipe(asset, randomUUID()), taskId };
      await this.derived.order(tx, asset, recipe, { tenant, userId: asset.userId });
      if (!asset.hlsStream)
        await this.assets.update(tx, tenant, id, { metadata: { ...asset.metadata, hls_status: 'processing' } });
      return { id, status: 'processing', jobId: String(taskId), message: 'The transcode has been submitted' };
    });
  }
}
