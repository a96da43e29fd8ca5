export { findFiles, type Found } from './find-files.js';
export { importFiles, type ImportOptions, type ImportReport } from './import-files.js';
export type { Target } from './api-client.js';
