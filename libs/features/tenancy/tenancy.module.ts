import { Module } from '@nestjs/common';
import { ApiKeys } from './api-keys.js';
import { Authenticator } from './authenticator.js';
import { Tenants } from './tenants.js';
import { IdentityTokens } from './identity-tokens.js';

const providers = [ApiKeys, Authenticator, IdentityTokens, Tenants];

@Module({ providers, exports: providers })
export class TenancyModule {}
