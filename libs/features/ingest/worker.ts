export { scanWithClamd } from './antivirus/clamd.js';
export { IngestModule, StageRunnerModule } from './ingest.module.js';
export { AssetInputsFactory } from './inputs/asset-inputs.js';
export { smallInputSide } from './models/image-embedder.js';
export { ModelsModule } from './models/models.module.js';
export { PipelineRunner } from './runner/pipeline-runner.js';
