export { ApiKeys, revocationChannel } from './api-keys.js';
export { Authenticator, maxUserIdLength } from './authenticator.js';
export { Caller, callerOf, callers, ownedBy, type UploadRules } from './caller.js';
export { tenancyMigrations } from './migrations.js';
export { tenancyTables } from './tables.js';
export { allScopes, assertScopes, defaultScopes, type Scope } from './scopes.js';
export { TenancyModule } from './tenancy.module.js';
export { assertTenantName, signingKeysOf, Tenants, type Plan, type Tenant, type TenantName } from './tenants.js';
