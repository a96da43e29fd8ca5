import type { FastifyReply } from 'fastify';
import { Body, Controller, Get, Param, Post, Query, Res } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { z } from 'zod';
import { AssetId } from '#assets';
import { acknowledgementSchema, Documented, type Acknowledgement } from '#platform';
import { Caller } from '#tenants';
import { decidedSchema, decisionSchema, ModerationQueue, queueQuerySchema, queueSchema } from './moderation-queue.js';
import { analyzeSchema, ReanalysisService, summarizedSchema } from './reanalysis.service.js';

const refusals = { 403: 'The asset is blocked', 404: 'No such asset' };

@ApiTags('Analysis and moderation')
@Controller('v1/assets')
export class AnalysisController {
  constructor(
    private readonly reanalysis: ReanalysisService,
    private readonly review: ModerationQueue,
  ) {}

  @Post(':id/analyze')
  @Documented('Run ingest again, or some of its stages', { 202: acknowledgementSchema, ...refusals })
  analyze(
    @Caller() caller: Caller,
    @AssetId() id: string,
    @Body({ schema: analyzeSchema }) body: z.output<typeof analyzeSchema>,
  ): Promise<Acknowledgement> {
    return this.reanalysis.analyze(caller, id, body);
  }

  @Post(':id/summarize')
  @Documented('Get the summary, or have one made', {
    200: summarizedSchema,
    202: acknowledgementSchema.describe('There is none yet'),
    ...refusals,
  })
  async summarize(@Caller() caller: Caller, @AssetId() id: string, @Res() reply: FastifyReply): Promise<void> {
    const answer = await this.reanalysis.summarize(caller, id);
    await reply.code(answer.summary ? 200 : 202).send(answer);
  }

  @Get('moderation/pending')
  @Documented('List the assets that are held for review', { 200: queueSchema })
  pending(
    @Caller() caller: Caller,
    @Query({ schema: queueQuerySchema }) query: z.output<typeof queueQuerySchema>,
  ): Promise<z.output<typeof queueSchema>> {
    return this.review.pending(caller, query);
  }

  @Post(':id/moderation')
  @Documented('Approve or reject a held asset', { 200: decidedSchema, 400: 'It is not held', 404: refusals[404] })
  decide(
    @Caller() caller: Caller,
    @Param('id', { schema: z.guid('must be a UUID').toLowerCase() }) id: string,
    @Body({ schema: decisionSchema }) decision: z.output<typeof decisionSchema>,
  ): Promise<z.output<typeof decidedSchema>> {
    return this.review.decide(caller, id, decision);
  }
}
