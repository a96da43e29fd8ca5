import { Module } from '@nestjs/common';
import { AssetsModule } from '#assets';
import { JobsModule } from '#jobs';
import { PdfLocatorModule } from './index.js';
import { AssetInputsFactory } from './asset-inputs.js';
import { PdfConverter } from './pdf-converter.js';
import { StillExtractor } from './still-extractor.js';
import { VideoEncoder } from './video-encoder.js';
import { ViewSampler } from './view-sampler.js';

export { encodedMinutes, type Encoded } from './video-encoder.js';
export type { AssetInputs, Frame } from './asset-inputs.js';
export type { Moment } from './still-extractor.js';
export { AssetInputsFactory, PdfConverter, StillExtractor, VideoEncoder, ViewSampler };

@Module({
  imports: [AssetsModule, JobsModule, PdfLocatorModule],
  providers: [AssetInputsFactory, PdfConverter, StillExtractor, VideoEncoder, ViewSampler],
  exports: [AssetInputsFactory, PdfConverter, StillExtractor, VideoEncoder, ViewSampler],
})
export class PreviewsModule {}
