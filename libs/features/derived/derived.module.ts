import { Module } from '@nestjs/common';
import { AssetsModule } from '#assets';
import { BillingModule } from '#billing';
import { JobsModule } from '#jobs';
import { DerivedFiles } from './derived-files.js';
import { DerivedRepository } from './derived.repository.js';
import { Eviction } from './eviction.js';
import { MakerRunner } from './maker-runner.js';

const providers = [DerivedFiles, DerivedRepository, MakerRunner];

@Module({ imports: [AssetsModule, BillingModule, JobsModule], providers, exports: providers })
export class DerivedModule {}

@Module({ imports: [AssetsModule, JobsModule], providers: [Eviction] })
export class EvictionModule {}
