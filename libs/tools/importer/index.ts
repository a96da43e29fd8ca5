export type { Target } from './api-client.js';
export { findFiles, type Found } from './find-files.js';
export { importFiles, type ImportOptions, type ImportReport } from './import-files.js';
