import { Module } from '@nestjs/common';
import { CredentialRepository } from './credential.repository.js';
import { NamedTransformations } from './named-transformations.js';
import { Presets } from './presets.js';

const providers = [CredentialRepository, NamedTransformations, Presets];

/** What the API, the edge and the workers all read of a tenant's Cloudinary account. */
@Module({ providers, exports: providers })
export class AccountModule {}
