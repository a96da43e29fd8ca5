export {
  acknowledgementSchema,
  AssetId,
  assetNotFound,
  idListSchema,
  IdParam,
  isUuid,
  parseAssetId,
  type Acknowledgement,
} from './asset-id.js';
export { Assets, unexpired, type HashMatch } from './assets.repository.js';
export { AssetsModule } from './assets.module.js';
export { assertReleased, awaitGates, blockedStatuses } from './access.js';
export {
  checkAnnotations,
  checkJson,
  fileNameSchema,
  mergeMetadata,
  metadataSchema,
  tagsSchema,
} from './annotations.js';
export {
  assetStatuses,
  correctedFields,
  findingsOf,
  noFindings,
  uncorrected,
  type FileLimits,
  type AssetStatus,
  type Asset,
  type AssetChanges,
  type FileSource,
  type StageSummary,
} from './asset.js';
export { AssetHistory } from './asset-history.js';
export { Erasure } from './erasure.js';
export { ConfigChecks, expirySchema, ingestConfigSchema, type IngestConfig } from './ingest-config.js';
export { assetsMigrations } from './migrations.js';
export { assetsTables } from './tables.js';
export { fileKeys, fileOfKey, originalOf } from './object-keys.js';
export {
  afterCursor,
  encodeCursor,
  orderBy,
  pageNumber,
  pageOf,
  paginationSchema,
  sortKey,
  sortNames,
} from './ordering.js';
export {
  AssetRecords,
  assetRecordSchema,
  fieldsSchema,
  pickFields,
  type AssetRecord,
  type RecordField,
} from './record.js';
export { StoredFiles } from './stored-files.js';
export type { Analysis, Transcript } from './analysis.js';
export { styleSchema } from './analysis.js';
export { allOf, inRowOrText, inThisRowOrText, isEmpty, toSql, type Filter, type Library } from './filter.js';
export { metadataFilter, metadataKey, metadataMatchSchema } from './metadata-filter.js';
export { searchable } from './searchable.js';
export { creditOf } from './rights.js';
export { Sidecars } from './sidecars.js';
export { AssetPages, matching, showsText } from './asset-pages.js';
export { AssetTotals, type Facet } from './asset-totals.js';
