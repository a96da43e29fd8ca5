export { AssetCreator } from './asset-creator.js';
export { StagedUploads } from './direct/staged-uploads.js';
export { IdempotencyKey, IdempotencyModule, IdempotentAnswers, keyed, TakesIdempotencyKey } from './idempotency.js';
export { uploadMigrations } from './migrations.js';
export { uploadFieldsSchema, uploadQuerySchema } from './schemas.js';
export { uploadTables } from './tables.js';
export { UploadModule } from './upload.module.js';
export { Uploads } from './uploads.js';
