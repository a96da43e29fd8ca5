import type { FastifyReply } from 'fastify';
import { Body, Controller, Get, Param, Post, Res } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { z } from 'zod';
import { AssetId } from '#assets';
import { JobStatuses, type JobStatus } from '#jobs';
import { Documented, NotFound } from '#platform';
import { Caller } from '#tenants';
import { Streams, submittedSchema } from './streams.js';

const submitSchema = z.object({
  force: z.boolean().default(false).describe('Transcode again, even if there is a stream or a job.'),
});
const jobSchema = z.object({
  id: z.int(),
  type: z.string(),
  status: z.enum(['queued', 'active', 'completed', 'failed']),
  result: z.unknown(),
});

@ApiTags('Streams')
@Controller('v1')
export class StreamsController {
  constructor(
    private readonly streams: Streams,
    private readonly statuses: JobStatuses,
  ) {}

  @Post('assets/:id/adaptive-stream')
  @Documented('Make an HLS stream of a video', {
    200: submittedSchema.describe('There is one'),
    202: submittedSchema.describe('It is being made'),
    400: 'The asset is no video',
    404: 'No such asset',
    409: 'The video has not passed its checks',
  })
  async submit(
    @Caller() caller: Caller,
    @AssetId() id: string,
    @Body({ schema: submitSchema }) { force }: { force: boolean },
    @Res() reply: FastifyReply,
  ): Promise<void> {
    const submitted = await this.streams.submit(caller.tenant, id, force);
    await reply.code(submitted.status === 'ready' ? 200 : 202).send(submitted);
  }

  @Get('jobs/:id')
  @Documented('Get a job', { 200: jobSchema, 404: 'No such job' })
  async job(@Caller() caller: Caller, @Param('id') id: string): Promise<JobStatus> {
    const task = /^\d{1,15}$/.test(id) && (await this.statuses.find(caller.tenant, Number(id)));
    if (!task) throw new NotFound('Job not found');
    return task;
  }
}
