import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { editTask } from '#generation';
import { JobStatuses, statusIdForm } from '#jobs';
import { NotFound, Settings } from '#platform';
import { signingKeysOf, Tenants, type Tenant } from '#tenants';
import type { DeliveryRequest } from '../access/delivery-authorizer.js';
import { sign, verify } from '../access/signature.js';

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

/** The signed URLs at which a request with `async=true` asks after its generative edit. */
@Injectable()
export class EditStatuses {
  constructor(
    private readonly settings: Settings,
    private readonly tenants: Tenants,
    private readonly statuses: JobStatuses,
  ) {}

  linkTo({ signingKey }: Tenant, jobId: number): Accepted {
    return { jobId, statusUrl: this.settings.cdnUrl + sign(signingKey, `/render/status/${jobId}`, []).signedUrl };
  }

  /** Job ids can be guessed, so one without its signature or its tenant's credential is as good as missing. */
  async status(given: string, { path, pairs, caller }: DeliveryRequest): Promise<EditStatus> {
    const task = statusIdForm.test(given) ? await this.statuses.findForSignedUrl(Number(given)) : undefined;
    const tenant = task?.type === editTask ? await this.tenants.find(task.tenantId) : undefined;
    const isSigned = tenant && verify(signingKeysOf(tenant), path, pairs, Date.now()) === 'valid';
    if (!task || !tenant || (caller?.tenant !== tenant.id && !isSigned))
      throw new NotFound('Job not found. Use the statusUrl as it was given, or send a credential');
    const { url, error } = task.result as Partial<EditStatus>;
    return { id: task.id, status: task.status, url: task.status === 'completed' ? url : undefined, error };
  }
}
