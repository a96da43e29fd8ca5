export { SafelightError } from './error.js';
export { Safelight, type SafelightOptions, type UploadOptions } from './safelight.js';
export type * from './types.js';
export { nextLoader, pathSrcset, pathUrl } from './urls.js';
export { verifyWebhook } from './webhooks.js';
