import { Controller, Get, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { z } from 'zod';
import { Documented } from '#platform';
import { Caller } from '#tenants';
import { Reports, statsSchema, usageQuerySchema, usageSchema } from './reports.js';

@ApiTags('Account')
@Controller('v1')
export class AccountController {
  constructor(private readonly reports: Reports) {}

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
}
