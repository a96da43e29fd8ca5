import { Module } from '@nestjs/common';
import { DerivedModule } from '#derived';
import { Cutouts } from './cutouts.js';
import { Pdfs } from './pdfs.js';

export { Cutouts, cutoutUsage } from './cutouts.js';
export { Pdfs } from './pdfs.js';
export type { Moment } from './still-extractor.js';

@Module({ imports: [DerivedModule], providers: [Pdfs], exports: [Pdfs] })
export class PdfsModule {}

@Module({ imports: [DerivedModule], providers: [Cutouts], exports: [Cutouts] })
export class CutoutsModule {}
