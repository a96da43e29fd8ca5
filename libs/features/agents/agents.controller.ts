import type { FastifyReply } from 'fastify';
import { Controller, Post, Res } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { z } from 'zod';
import { Documented } from '#platform';
import { Caller } from '#tenants';
import { A2a } from './a2a.js';
import { Mcp } from './mcp.js';

const rpcError = z.looseObject({}).describe('A JSON-RPC error, or the usual one if the body is not JSON');

@ApiTags('Agents')
@Controller('v1')
export class AgentsController {
  constructor(
    private readonly mcp: Mcp,
    private readonly a2a: A2a,
  ) {}

  @Post('mcp')
  @Documented('Model Context Protocol, over Streamable HTTP', {
    200: 'A JSON-RPC response',
    400: rpcError,
    406: rpcError,
    415: rpcError,
    429: 'Past the rate limit',
  })
  serveMcp(@Caller() caller: Caller, @Res() reply: FastifyReply): Promise<void> {
    return this.mcp.handle(caller, reply);
  }

  @Post('a2a')
  @Documented('Agent2Agent 1.0, over JSON-RPC. The card is at /.well-known/agent-card.json', {
    200: 'A JSON-RPC response',
  })
  async serveA2a(@Caller() caller: Caller, @Res() reply: FastifyReply): Promise<void> {
    // As text, so that it gets no `cost`.
    await reply
      .type('application/json')
      .send(JSON.stringify(await this.a2a.handle(caller, reply.request.body as Record<string, unknown>)));
  }
}
