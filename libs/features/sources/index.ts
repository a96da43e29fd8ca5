export { linkLocalFolder, linkOriginals } from './command-line.js';
export { sourcesMigrations } from './migrations.js';
export { litter } from './readers/folder-reader.js';
export type { SourceRecord } from './schemas.js';
export { SourceRoutesModule } from './sources.module.js';
export { sourcesTables } from './tables.js';
