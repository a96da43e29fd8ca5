export { IngestModule } from './ingest.module.js';
export { scanWithClamd } from './clamd.js';
