import { Body, Controller, Post } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { z } from 'zod';
import { acknowledgementSchema, Documented, type Acknowledgement } from '#platform';
import { Caller } from '../caller.js';
import { Support, ticketSchema } from './support.js';

@ApiTags('Account')
@Controller('v1')
export class SupportController {
  constructor(private readonly support: Support) {}

  @Post('support/escalate')
  @Documented('Write to support', { 201: acknowledgementSchema }, { operationId: 'AccountController_escalate' })
  escalate(
    @Caller() caller: Caller,
    @Body({ schema: ticketSchema }) ticket: z.output<typeof ticketSchema>,
  ): Promise<Acknowledgement> {
    return this.support.escalate(caller, ticket);
  }
}
