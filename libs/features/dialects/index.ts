export { CloudinaryApiModule } from './api/api.module.js';
export { signatureOf, textToSign } from './api/signature.js';
export { dialectsMigrations } from './migrations.js';
export { dialectsTables } from './tables.js';
export { checkUrl, dialectOf, dialects, type Dialect, type SentUrl } from './urls/check.js';
export { accessTypes, resourceTypes } from './urls/cloudinary/public-ids.js';
export { stepsOf, type StepInfo } from './urls/cloudinary/long-names.js';
