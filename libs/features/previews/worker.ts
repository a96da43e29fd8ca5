import { Module } from '@nestjs/common';
import { AssetsModule } from '#assets';
import { JobsModule } from '#jobs';
import { AssetInputsFactory } from './asset-inputs.js';
import { PdfLocatorModule } from './index.js';
import { PdfConverter } from './pdf-converter.js';
import { StillExtractor } from './still-extractor.js';
import { VideoEncoder } from './video-encoder.js';
import { ViewSampler } from './view-sampler.js';

export { AssetInputs, AssetInputsFactory } from './asset-inputs.js';
export { PdfConverter } from './pdf-converter.js';
export { StillExtractor } from './still-extractor.js';
export { encodedMinutes, VideoEncoder } from './video-encoder.js';
export { ViewSampler } from './view-sampler.js';

@Module({
  imports: [AssetsModule, JobsModule, PdfLocatorModule],
  providers: [AssetInputsFactory, PdfConverter, StillExtractor, VideoEncoder, ViewSampler],
  exports: [AssetInputsFactory, PdfConverter, StillExtractor, VideoEncoder, ViewSampler],
})
export class PreviewsModule {}
