import { Module } from '@nestjs/common';
import { APP_GUARD, APP_INTERCEPTOR } from '@nestjs/core';
import { AccessGuard } from './access/access.guard.js';
import { Admission } from './access/admission.js';
import { Ownership } from './access/ownership.js';
import { AuditLog } from './audit/audit-log.js';
import { AuditController } from './audit/audit.controller.js';
import { AuditInterceptor } from './audit/audit.interceptor.js';
import { ApiKeys } from './credentials/api-keys.js';
import { Authenticator } from './credentials/authenticator.js';
import { CredentialsController } from './credentials/credentials.controller.js';
import { Credentials } from './credentials/credentials.js';
import { IdentityTokens } from './credentials/identity-tokens.js';
import { PresetRepository } from './credentials/preset.repository.js';
import { AdminController } from './organizations/admin.controller.js';
import { Hosts } from './organizations/hosts.js';
import { Organizations } from './organizations/organizations.js';
import { SettingsController } from './organizations/settings.controller.js';
import { UrlSecrets } from './organizations/url-secrets.js';
import { SupportController } from './support/support.controller.js';
import { Support } from './support/support.js';
import { Tenants } from './tenants.js';

export { AccessGuard, assertOpenTo, assertScopeFor } from './access/access.guard.js';
export { Ownership, type OwnedKind } from './access/ownership.js';
export { policy, ruleFor } from './access/policy.js';
export { AuditLog, type Actor } from './audit/audit-log.js';
export { Caller, callerOf, ownedBy, type UploadRules } from './caller.js';
export { ApiKeys, liveKeys } from './credentials/api-keys.js';
export { Authenticator, maxUserIdLength } from './credentials/authenticator.js';
export { Credentials, keyInputSchema } from './credentials/credentials.js';
export { PresetRepository, type StoredPreset } from './credentials/preset.repository.js';
export { allScopes, assertScopes, defaultScopes, type Scope } from './credentials/scopes.js';
export { tenantsMigrations } from './migrations.js';
export { Hosts } from './organizations/hosts.js';
export { UrlSecrets } from './organizations/url-secrets.js';
export { listTickets, Support, ticketSchema } from './support/support.js';
export { tenantsTables } from './tables.js';
export {
  defaultUserOf,
  revocationChannel,
  signingKeysOf,
  tenantDirectory,
  Tenants,
  type Plan,
  type Tenant,
  type TenantName,
} from './tenants.js';

const providers = [
  ApiKeys,
  AuditLog,
  Authenticator,
  Hosts,
  IdentityTokens,
  Ownership,
  PresetRepository,
  Support,
  Tenants,
  UrlSecrets,
];

@Module({ providers, exports: providers })
export class TenantsModule {}

/** Holds every route of a program to the access policy. */
@Module({
  imports: [TenantsModule],
  providers: [
    AccessGuard,
    Admission,
    { provide: APP_GUARD, useExisting: AccessGuard },
    { provide: APP_INTERCEPTOR, useClass: AuditInterceptor },
  ],
  exports: [AccessGuard],
})
export class AccessModule {}

@Module({
  imports: [TenantsModule],
  controllers: [AdminController, AuditController, CredentialsController, SettingsController, SupportController],
  providers: [Credentials, Organizations],
  exports: [Credentials],
})
export class TenantRoutesModule {}
