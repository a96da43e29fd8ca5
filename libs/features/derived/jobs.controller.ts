import { Controller, Get, Param } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { z } from 'zod';
import { assetExists } from '#assets';
import { JobStatuses, statusesAmong, statusIdForm, type JobStatus } from '#jobs';
import { Documented, NotFound, ofUser, sql } from '#platform';
import { Caller, type OwnedKind } from '#tenants';

const jobSchema = z.object({
  id: z.int(),
  type: z.string(),
  status: z.enum(['queued', 'active', 'completed', 'failed']),
  result: z.unknown(),
});

/** A generation is its subject's. Any other job is its asset's owner's. */
export const ownedJobs: OwnedKind = {
  missing: 'Job not found',
  form: statusIdForm,
  select(ids, user) {
    const assetId = sql`(CASE type WHEN 'hls_transcode' THEN subject ELSE result ->> 'assetId' END)::uuid`;
    return sql`
      SELECT id::text FROM ${statusesAmong(ids)}
      WHERE CASE type WHEN 'generation' THEN subject = ${user.userId} ELSE ${assetExists(assetId, ofUser(user))} END`;
  },
};

@ApiTags('Streams')
@Controller('v1')
export class JobsController {
  constructor(private readonly statuses: JobStatuses) {}

  @Get('jobs/:id')
  @Documented('Get a job', { 200: jobSchema, 404: 'No such job' }, { operationId: 'StreamingController_job' })
  async job(@Caller() caller: Caller, @Param('id') id: string): Promise<JobStatus> {
    const task = statusIdForm.test(id) && (await this.statuses.find(caller.tenant, Number(id)));
    if (!task) throw new NotFound('Job not found');
    return task;
  }
}
