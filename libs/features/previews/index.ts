import { Module } from '@nestjs/common';
import { JobsModule } from '#jobs';
import { PdfLocator } from './pdf-locator.js';

export { PdfLocator } from './pdf-locator.js';
export type { Moment } from './still-extractor.js';

@Module({ imports: [JobsModule], providers: [PdfLocator], exports: [PdfLocator] })
export class PdfLocatorModule {}
