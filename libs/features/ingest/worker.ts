export { scanWithClamd } from './clamd.js';
export { IngestModule, StageRunnerModule } from './ingest.module.js';
export { PipelineRunner } from './pipeline-runner.js';
