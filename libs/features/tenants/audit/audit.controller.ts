import { Controller, Get, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Documented } from '#platform';
import { Caller } from '../caller.js';
import { AuditLog, auditQuerySchema, auditSchema, type AuditEntries, type AuditQuery } from './audit-log.js';

@ApiTags('Account')
@Controller('v1/audit')
export class AuditController {
  constructor(private readonly audit: AuditLog) {}

  @Get()
  @Documented('List who changed what, newest first', { 200: auditSchema })
  list(@Caller() caller: Caller, @Query({ schema: auditQuerySchema }) query: AuditQuery): Promise<AuditEntries> {
    return this.audit.list(caller.tenant, query);
  }
}
