export { uploadMigrations } from './migrations.js';
export { UploadModule } from './upload.module.js';
export { uploadFieldsSchema } from './schemas.js';
export { Uploads } from './uploads.js';
export { headBytes, mediaTypeOf } from './media-type.js';
export { assertAllowed } from './presets.js';
