import { Module } from '@nestjs/common';
import { DerivedModule } from '#derived';
import { PdfsModule } from './index.js';
import { PdfMaker } from './pdf-maker.js';
import { StillExtractor } from './still-extractor.js';
import { VideoEncoder } from './video-encoder.js';

export { AssetInputs, AssetInputsFactory } from './asset-inputs.js';
export { Pdfs } from './pdfs.js';
export { StillExtractor } from './still-extractor.js';
export { transcodePrice, VideoEncoder } from './video-encoder.js';
export { ViewSampler } from './view-sampler.js';

const providers = [StillExtractor, VideoEncoder];

@Module({ imports: [PdfsModule], providers, exports: providers })
export class PreviewsModule {}

@Module({ imports: [DerivedModule], providers: [PdfMaker] })
export class PdfMakerModule {}
