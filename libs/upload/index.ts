export { IdempotencyKey, IdempotencyModule, IdempotentAnswers, keyed, TakesIdempotencyKey } from './idempotency.js';
export { uploadMigrations } from './migrations.js';
export { uploadTables } from './tables.js';
export { UploadModule } from './upload.module.js';
export { AssetCreator } from './asset-creator.js';
export { uploadFieldsSchema, uploadQuerySchema } from './schemas.js';
export { Uploads } from './uploads.js';
export { headBytes, mediaTypeOf } from './media-type.js';
export { assertAllowed } from './presets.js';
