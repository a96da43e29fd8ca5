import { Module } from '@nestjs/common';
import { AssetsModule } from '#assets';
import { BillingModule } from '#billing';
import { Ownership, TenantsModule } from '#tenants';
import { Cutouts } from './cutouts.js';
import { DerivedFiles } from './derived-files.js';
import { DerivedRepository } from './derived.repository.js';
import { JobsController, ownedJobs } from './jobs.controller.js';
import { MakerRunner } from './maker-runner.js';
import { Pdfs } from './pdfs.js';

const providers = [Cutouts, DerivedFiles, DerivedRepository, MakerRunner, Pdfs];

@Module({ imports: [AssetsModule, BillingModule, TenantsModule], providers, exports: providers })
export class DerivedModule {
  constructor(ownership: Ownership) {
    ownership.register('job', ownedJobs);
  }
}

@Module({ controllers: [JobsController] })
export class JobRoutesModule {}
