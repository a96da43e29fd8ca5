import { Body, Controller, Get, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { z } from 'zod';
import { acknowledgementSchema, type Acknowledgement } from '#assets';
import { Documented } from '#platform';
import { Caller } from '#tenancy';
import { Reports, statsSchema, usageQuerySchema, usageSchema } from './reports.js';
import { Support, ticketSchema } from './support.js';

@ApiTags('Account')
@Controller('v1')
export class AccountController {
  constructor(
    private readonly reports: Reports,
    private readonly support: Support,
  ) {}

  @Get('usage')
  @Documented('Get usage by type', { 200: usageSchema })
  usage(
    @Caller() caller: Caller,
    @Query({ schema: usageQuerySchema }) query: z.output<typeof usageQuerySchema>,
  ): Promise<z.output<typeof usageSchema>> {
    return this.reports.usage(caller.tenant, query);
  }

  @Get('account/stats')
  @Documented("Get storage, this month's costs and the prices", { 200: statsSchema })
  stats(@Caller() caller: Caller): Promise<z.output<typeof statsSchema>> {
    return this.reports.stats(caller.tenant);
  }

  @Post('support/escalate')
  @Documented('Write to support', { 201: acknowledgementSchema })
  escalate(
    @Caller() caller: Caller,
    @Body({ schema: ticketSchema }) ticket: z.output<typeof ticketSchema>,
  ): Promise<Acknowledgement> {
    return this.support.escalate(caller, ticket);
  }
}
