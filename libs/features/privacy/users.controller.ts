import type { FastifyReply } from 'fastify';
import { Controller, Delete, Get, Param, Res } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { acknowledgementSchema, Documented, plainText, type Acknowledgement } from '#platform';
import { Caller, maxUserIdLength } from '#tenants';
import { ErasureRequests } from './erasure-requests.js';
import { UserExport } from './user-export.js';

const UserId = (): ParameterDecorator => Param('userId', { schema: plainText.min(1).max(maxUserIdLength) });

@ApiTags('End users')
@Controller('v1/users/:userId')
export class UsersController {
  constructor(
    private readonly exports: UserExport,
    private readonly erasures: ErasureRequests,
  ) {}

  @Get('export')
  @Documented("Export an end user's files", { 200: 'A ZIP of their originals, with their records in `assets.json`' })
  export(@Caller() caller: Caller, @UserId() userId: string, @Res() reply: FastifyReply): Promise<void> {
    return this.exports.send(caller, userId, reply);
  }

  @Delete()
  @Documented("Erase an end user's files, and all that is known of them", { 202: acknowledgementSchema })
  erase(@Caller() caller: Caller, @UserId() userId: string): Promise<Acknowledgement> {
    return this.erasures.eraseUser(caller, userId);
  }
}
