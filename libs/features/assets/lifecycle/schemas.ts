import { z } from 'zod';
import { acknowledgementSchema, idListSchema, plainText } from '#platform';
import { fileNameSchema, metadataSchema } from '../annotations.js';
import { assetStatuses } from '../asset.js';
import { expirySchema } from '../ingest-config.js';
import { pathSchema } from '../paths/path.js';
import { pointSchema } from '../record.js';

const title = plainText.max(1000).nullish();

export const patchSchema = z.object({
  meta: z.object({ title }).optional(),
  title: title.describe('The same as `meta.title`.'),
  metadata: metadataSchema.optional().describe('Merged in, key by key. A key set to null is removed.'),
  tags: z.array(plainText).optional().describe('Added; one that starts with `-` is removed.'),
  requiresSignature: z.boolean().optional(),
  expires_at: expirySchema.nullish().describe('When the asset is deleted for good. Null makes it permanent.'),
  originalName: fileNameSchema.optional(),
  path: pathSchema.nullish().describe('Such as `products/red-shoe`. Null removes it.'),
  focalPoint: pointSchema
    .nullish()
    .describe('In fractions of the upright picture. A crop that names no position keeps it.'),
  captureDate: z
    .union(
      [z.iso.datetime({ offset: true }), z.iso.date()],
      'must be an ISO 8601 date, or a time with its offset, such as 2024-08-14T18:30:00+02:00',
    )
    .nullish()
    .describe(
      'With an offset other than `Z`, it sets `captureLocalTime` too. Later analyses keep it. Null removes it.',
    ),
  location: z
    .object({ lat: z.number().min(-90).max(90), lon: z.number().min(-180).max(180) })
    .nullish()
    .describe('The same, and `locationString` follows it.'),
});
export const bulkUpdateSchema = patchSchema.omit({ path: true }).extend({ ids: idListSchema(0, 1000) });
export const bulkUpdatedSchema = z.object({ updatedCount: z.int(), message: z.string() });

export const deleteQuerySchema = z.object({
  force: z.stringbool().default(false).describe('Delete for good, past the trash.'),
});
export const bulkRestoreSchema = z.object({ ids: idListSchema(0, 10_000) });
export const bulkDeleteSchema = bulkRestoreSchema.extend({
  force: z.boolean().default(false),
  onlyTrashed: z
    .boolean()
    .default(false)
    .describe('With `force`, spares those that are not in the trash, such as one that someone has just restored.'),
});

const deletion = { message: z.string(), trashed: z.boolean(), purgeAt: z.iso.datetime().nullable() };
export const deletedSchema = z.object({ id: z.uuid(), ...deletion });
export const bulkDeletedSchema = z.object({ deletedCount: z.int(), ...deletion });
export const restoredSchema = acknowledgementSchema.extend({ status: z.enum(assetStatuses) });
export const bulkRestoredSchema = z.object({ restoredCount: z.int(), message: z.string() });

export type Patch = z.output<typeof patchSchema>;
export type BulkUpdated = z.output<typeof bulkUpdatedSchema>;
export type Deleted = z.output<typeof deletedSchema>;
export type BulkDeleted = z.output<typeof bulkDeletedSchema>;
export type Restored = z.output<typeof restoredSchema>;
export type BulkRestored = z.output<typeof bulkRestoredSchema>;
