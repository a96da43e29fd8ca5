export { linkLocalFolder, linkOriginals } from './command-line.js';
export { sourcesMigrations } from './migrations.js';
export { litter } from './readers/folder-reader.js';
export type { SourceRecord } from './schemas.js';
export { sourceAt } from './source.js';
export { SourceRepository } from './source.repository.js';
export { SourceRoutesModule, SourcesModule } from './sources.module.js';
export { sourcesTables } from './tables.js';
