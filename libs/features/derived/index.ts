export { DerivedFiles } from './derived-files.js';
export { DerivedModule, EvictionModule } from './derived.module.js';
export { DerivedRepository } from './derived.repository.js';
export { forgetTranscodes } from './eviction.js';
export { assertHasFile, MakerRunner } from './maker-runner.js';
export { derivedMigrations } from './migrations.js';
export type { Failure, Made, Maker, MakerContext, Order, Recipe, SourceFile } from './recipe.js';
export { derivedTables } from './tables.js';
