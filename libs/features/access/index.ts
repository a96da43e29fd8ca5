import { Module } from '@nestjs/common';
import { APP_GUARD, APP_INTERCEPTOR } from '@nestjs/core';
import { EventsModule } from '#events';
import { TenancyModule } from '#tenancy';
import { AccessGuard } from './access.guard.js';
import { Admission } from './admission.js';
import { AuditInterceptor } from './audit.interceptor.js';
import { Ownership } from './ownership.js';

export { assertOpenTo, assertScopeFor } from './access.guard.js';
export { Ownership } from './ownership.js';
export { policy, ruleFor } from './policy.js';

@Module({
  imports: [EventsModule, TenancyModule],
  providers: [
    Admission,
    Ownership,
    { provide: APP_GUARD, useClass: AccessGuard },
    { provide: APP_INTERCEPTOR, useClass: AuditInterceptor },
  ],
  exports: [Ownership],
})
export class AccessModule {}
