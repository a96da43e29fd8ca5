import { Module } from '@nestjs/common';
import { AssetsModule } from '#assets';
import { BillingModule } from '#billing';
import { JobsModule } from '#jobs';
import { Cutouts } from './cutouts.js';
import { DerivedFiles } from './derived-files.js';
import { DerivedRepository } from './derived.repository.js';
import { MakerRunner } from './maker-runner.js';
import { Pdfs } from './pdfs.js';

const providers = [Cutouts, DerivedFiles, DerivedRepository, MakerRunner, Pdfs];

@Module({ imports: [AssetsModule, BillingModule, JobsModule], providers, exports: providers })
export class DerivedModule {}
