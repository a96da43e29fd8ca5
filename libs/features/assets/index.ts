export { assertReleased, awaitGates, blockedStatuses, isInIngest, isUnfetched, OriginalChanged } from './access.js';
export { styleSchema, type Analysis, type Transcript } from './analysis.js';
export {
  checkAnnotations,
  checkJson,
  fileNameSchema,
  mergeMetadata,
  metadataSchema,
  tagsSchema,
} from './annotations.js';
export { AssetId, assetNotFound, parseAssetId } from './asset-id.js';
export {
  assetStatuses,
  correctedFields,
  drawingVersion,
  findingsOf,
  noFindings,
  uncorrected,
  type Asset,
  type AssetChanges,
  type FileLimits,
  type FileSource,
  type ServedAsset,
  type ShownAsset,
} from './asset.js';
export { AssetRoutesModule, AssetsModule } from './assets.module.js';
export { Assets, unexpired, type Annotated, type HashMatch } from './assets.repository.js';
export { fileKeys, fileOfOriginal, fileNameOf, fileOfKey, originalOf } from './files/object-keys.js';
export { StoredFiles } from './files/stored-files.js';
export { Versions, versionsSchema, type VersionList } from './files/versions.js';
export { ConfigChecks, expirySchema, ingestConfigSchema, type IngestConfig } from './ingest-config.js';
export { AssetHistory } from './lifecycle/asset-history.js';
export { AssetUpdateService } from './lifecycle/asset-update.service.js';
export { Erasure } from './lifecycle/erasure.js';
export { patchSchema, type Patch } from './lifecycle/schemas.js';
export { Trash } from './lifecycle/trash.js';
export { AssetPages, showsText } from './listing/asset-pages.js';
export { AssetQueryService } from './listing/asset-query.service.js';
export { AssetTotals, type Facet } from './listing/asset-totals.js';
export { allOf, isEmpty, measures, toSql, type Filter, type Library } from './listing/filter.js';
export { listQuerySchema } from './listing/list-query.js';
export type { TimeBound } from './listing/time-filter.js';
export { metadataFilter, metadataKey, metadataMatchSchema } from './listing/metadata-filter.js';
export { afterCursor, encodeCursor, orderBy, sortKey, sortNames, type SortName } from './listing/ordering.js';
export { searchable } from './listing/searchable.js';
export { assetsMigrations } from './migrations.js';
export {
  assertMaySetPath,
  decodePath,
  encodePath,
  faultOfPath,
  folderSchema,
  pathSchema,
  prefixOf,
} from './paths/path.js';
export { PathInUse, Paths } from './paths/paths.js';
export {
  assetExists,
  assetIdsOf,
  fileIsKept,
  joinAsset,
  knownFiles,
  longTextBytes,
  longTexts,
  matching,
  matchingInAnyTenant,
  storedOriginals,
} from './queries.js';
export { AssetRecords, assetRecordSchema, pickFields, type AssetRecord, type RecordField } from './record.js';
export { creditOf } from './rights.js';
export { Sidecars } from './sidecars.js';
export { ended, isAwaited, isPending, withoutJobOf, type StageState, type StageStates } from './stages/stage-state.js';
export { StageRepository } from './stages/stage.repository.js';
export { assetsTables } from './tables.js';
