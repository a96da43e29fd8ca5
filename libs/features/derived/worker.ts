import { Module } from '@nestjs/common';
import { AssetsModule } from '#assets';
import { DerivedModule } from './derived.module.js';
import { Eviction } from './eviction.js';
import { PdfMaker } from './pdf-maker.js';
import { StillExtractor } from './still-extractor.js';

export { Pdfs } from './pdfs.js';
export { StillExtractor } from './still-extractor.js';

@Module({ imports: [AssetsModule], providers: [Eviction] })
export class EvictionModule {}

@Module({ imports: [DerivedModule], providers: [PdfMaker] })
export class PdfMakerModule {}

@Module({ imports: [DerivedModule], providers: [StillExtractor], exports: [StillExtractor] })
export class StillsModule {}
