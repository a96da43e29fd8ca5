import { z } from 'zod';
import { expirySchema, fileNameSchema, ingestConfigSchema, metadataSchema, pathSchema, tagsSchema } from '#assets';
import { plainText } from '#platform';

export const uploadFieldsSchema = z.object({
  url: plainText.max(8192).optional().describe('An address to fetch the file from.'),
  s3Key: plainText.min(1).max(1024).optional().describe('The key of a direct upload, to register it.'),
  originalName: fileNameSchema.optional(),
  path: pathSchema.optional().describe('Such as `products/red-shoe`. No other asset may have it.'),
  overwrite: z.boolean().optional().describe('If an asset has the path, this file becomes its next version.'),
  tags: tagsSchema.default([]),
  metadata: metadataSchema.default({}),
  config: ingestConfigSchema.prefault({}),
  sidecar: plainText
    .regex(/<([\w-]+:)?(xmpmeta|xapmeta|RDF)[\s>]/, 'must be an XMP file in UTF-8')
    .optional()
    .describe("The text of the file's XMP sidecar, whose tags win over the file's own."),
  requiresSignature: z.boolean().optional().describe('No URL of it works unsigned, from the first moment.'),
  deduplicate: z
    .boolean()
    .optional()
    .describe('`false` always makes a new asset. It still shares a stored file, for free.'),
});

export const uploadQuerySchema = z.object({
  ephemeral: z.stringbool().default(false).describe('`true` deletes the asset after 24 hours.'),
  expires_at: expirySchema.optional(),
});

export const uploadedSchema = z.object({
  id: z.uuid(),
  url: z.string().nullable(),
  message: z.string(),
  version: z.int().optional().describe('Of an asset that was overwritten.'),
});

export const directUploadSchema = z.object({ filename: fileNameSchema, contentType: plainText.min(1).max(255) });
export const signUploadSchema = directUploadSchema.extend(uploadFieldsSchema.pick({ requiresSignature: true }).shape);
export const presignedSchema = z.object({
  method: z.literal('PUT'),
  url: z.string().describe('Valid for an hour.'),
  headers: z.object({ 'Content-Type': z.string() }),
  key: z.string().describe('The `s3Key` to register.'),
});
export const signedUploadSchema = z.object({
  uploadUrl: z.string().describe('Valid for an hour.'),
  assetId: z.uuid(),
  key: z.string().describe('The `s3Key` to register.'),
  method: z.literal('PUT'),
});

export type UploadFields = z.output<typeof uploadFieldsSchema>;
export type UploadQuery = z.output<typeof uploadQuerySchema>;
export type Uploaded = z.output<typeof uploadedSchema>;
export type DirectUpload = z.output<typeof signUploadSchema>;
export type Presigned = z.output<typeof presignedSchema>;
export type SignedUpload = z.output<typeof signedUploadSchema>;

/** All that a sender says of a file. */
export type Submission = UploadFields & UploadQuery;
