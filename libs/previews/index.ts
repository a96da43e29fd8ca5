import { Module } from '@nestjs/common';
import { JobsModule } from '#jobs';
import { PdfLocator } from './pdf-locator.js';

export { PdfLocator };

@Module({ imports: [JobsModule], providers: [PdfLocator], exports: [PdfLocator] })
export class PdfLocatorModule {}
