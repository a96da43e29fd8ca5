export type { Target } from './api-client.js';
export { findFiles, type Found } from './find-files.js';
export { importFiles, type ImportOptions, type ImportReport } from './import-files.js';
export { CloudinaryAccount } from './cloudinary/account.js';
export { AccountImport, type AccountReport } from './cloudinary/import-account.js';
export { checkUrlsIn, type Finding, type UrlReport } from './urls/check-file.js';
