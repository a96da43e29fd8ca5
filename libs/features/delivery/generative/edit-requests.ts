import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { assetNotFound, type Asset } from '#assets';
import type { Picture } from '#imaging';
import { JobStatuses } from '#jobs';
import { Database, NotFound, pollUntil, Relayed, Settings, Unavailable } from '#platform';
import { signingKeysOf, Tenants } from '#tenants';
import type { Authorization, DeliveryRequest } from '../access/delivery-authorizer.js';
import { sign, verify } from '../access/signature.js';
import { recipesFor } from './recipe.js';
import { editTask, StoredEdits } from './stored-edits.js';

export const acceptedSchema = z.object({
  jobId: z.int(),
  statusUrl: z.string().describe('Signed, so it needs no credential.'),
});
export type Accepted = z.output<typeof acceptedSchema>;

export interface EditStatus {
  id: number;
  status: string;
  url?: string;
  error?: string;
}

/** For a pool that is at zero to wake. */
const wakeSeconds = 60;

/** A delivery request's side of a generative edit: to wait for it, or to be told where to ask after it. */
@Injectable()
export class EditRequests {
  constructor(
    private readonly settings: Settings,
    private readonly database: Database,
    private readonly tenants: Tenants,
    private readonly statuses: JobStatuses,
    private readonly edits: StoredEdits,
  ) {}

  check(asset: Asset, authorization: Authorization): Promise<void> {
    return this.edits.check(asset, recipesFor(asset, authorization));
  }

  async await(asset: Asset, authorization: Authorization, digest: string): Promise<Picture> {
    const known = await this.edits.find(asset.tenantId, digest);
    if (known?.picture) return known.picture;
    await this.database.transaction((tx) => this.edits.planned(tx, asset, recipesFor(asset, authorization)));
    const picture = await pollUntil(this.settings.maxGenerationSeconds + wakeSeconds, async () => {
      const edit = await this.edits.find(asset.tenantId, digest);
      if (!edit) throw assetNotFound();
      if (edit.failure) throw new Relayed(edit.failure.status, edit.failure.error);
      return edit.picture ?? undefined;
    });
    if (!picture)
      throw new Unavailable('The edit is still being made. Ask again, or add async=true', { retryAfterSeconds: 10 });
    return picture;
  }

  /** `url` is where the render can be had once the job has completed. */
  accept(asset: Asset, authorization: Authorization, url: string): Promise<Accepted> {
    const [{ tenant }, recipes] = [authorization, recipesFor(asset, authorization)];
    return this.database.transaction(async (tx) => {
      const ready = await this.edits.planned(tx, asset, recipes);
      const jobId = await this.statuses.create(tx, tenant.id, editTask, recipes.at(-1)?.digest ?? '', {
        assetId: asset.id,
        url,
      });
      if (ready) await this.statuses.mark(tx, tenant.id, jobId, 'completed');
      return {
        jobId,
        statusUrl: this.settings.cdnUrl + sign(tenant.signingKey, `/render/status/${jobId}`, []).signedUrl,
      };
    });
  }

  /** Job ids can be guessed, so one without its signature or its tenant's credential is as good as missing. */
  async status(given: string, { path, pairs, caller }: DeliveryRequest): Promise<EditStatus> {
    const task = /^\d{1,15}$/.test(given) ? await this.statuses.findForSignedUrl(Number(given)) : undefined;
    const tenant = task?.type === editTask ? await this.tenants.find(task.tenantId) : undefined;
    if (
      !task ||
      !tenant ||
      (caller?.tenant !== tenant.id && verify(signingKeysOf(tenant), path, pairs, Date.now()) !== 'valid')
    )
      throw new NotFound('Job not found. Use the statusUrl as it was given, or send a credential');
    const { url, error } = task.result as Partial<EditStatus>;
    return { id: task.id, status: task.status, url: task.status === 'completed' ? url : undefined, error };
  }
}
