import type { FastifyReply } from 'fastify';
import { Controller, Get, Res } from '@nestjs/common';
import { ApiQuery, ApiTags } from '@nestjs/swagger';
import { Documented } from '#platform';
import { Caller } from '#tenants';
import { EventStreams } from './streams.js';

@ApiTags('Events')
@Controller('v1/notifications')
export class StreamController {
  constructor(private readonly streams: EventStreams) {}

  @Get('stream')
  @ApiQuery({
    name: 'token',
    type: String,
    required: false,
    description: 'The credential, for clients that cannot set a header.',
  })
  @Documented('Follow events as they happen', { 200: 'Server-sent events. `Last-Event-ID` resumes, for up to a day.' })
  stream(@Caller() caller: Caller, @Res() reply: FastifyReply): Promise<void> {
    return this.streams.open(caller, reply);
  }
}
