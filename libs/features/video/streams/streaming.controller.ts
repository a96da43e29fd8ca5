import type { FastifyReply } from 'fastify';
import { Body, Controller, Post, Res } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { AssetId } from '#assets';
import { Documented } from '#platform';
import { Caller } from '#tenants';
import { Streams, submitSchema, submittedSchema } from './streams.js';

@ApiTags('Streams')
@Controller('v1')
export class StreamingController {
  constructor(private readonly streams: Streams) {}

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
}
