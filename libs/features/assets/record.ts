import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { Settings } from '#platform';
import type { Tenant } from '#tenants';
import { analysisSchema, cutoutSchema, streamSchema, transcriptSchema } from './analysis.js';
import { assetStatuses, type ShownAsset } from './asset.js';
import { encodePath } from './paths/path.js';

const time = z.iso.datetime();
const pairs = z.record(z.string(), z.unknown()).nullable();

export const maxShownText = 100_000;
const shownAnalysis = analysisSchema
  .extend({
    text: z.string().optional().describe('Of a document, or by OCR: its first 100,000 characters.'),
    transcript: transcriptSchema.optional(),
  })
  .meta({ id: 'Analysis' });

const stageSchema = z.object({
  status: z.enum(['pending', 'done', 'skipped', 'failed']),
  reason: z.string().optional(),
});

const fraction = z.number().min(0).max(1);
export const pointSchema = z.object({ x: fraction, y: fraction });

export const assetRecordSchema = z
  .object({
    id: z.uuid(),
    status: z.enum([...assetStatuses, 'trashed']),
    mimeType: z.string().describe('From the bytes, once the `probe` stage is done; until then, as it was sent.'),
    originalName: z.string(),
    title: z.string().nullable(),
    url: z.string().nullable().describe('The delivery URL. Append render parameters, such as `?w=600&fmt=webp`.'),
    thumbnailUrl: z.string(),
    path: z.string().nullable(),
    pathUrl: z.string().nullable().describe('The same as `url`, by its path.'),
    version: z.int().describe('It starts at 1, and rises with each new file.'),
    sourceId: z.uuid().nullable().describe('The source that it was found in.'),
    focalPoint: pointSchema.nullable(),
    tags: z.array(z.string()),
    metadata: z.record(z.string(), z.unknown()),
    userId: z.string(),
    orgId: z.string(),
    size: z.int(),
    width: z.int().nullable().describe('Of the upright picture.'),
    height: z.int().nullable().describe('Of the upright picture; of one frame, if it is animated.'),
    thumbhash: z.string().nullable().describe('A ThumbHash placeholder, in base64.'),
    colors: z.array(z.string()).describe('Up to five main colours, as `#rrggbb`, the commonest first.'),
    captureDate: time.nullable().describe("The instant. Where the zone is not known, the camera's clock as UTC."),
    captureLocalTime: z
      .string()
      .nullable()
      .describe("The camera's own clock, such as `2024-03-01T07:00:00`. Null where only the instant is known."),
    captureOffset: z.string().nullable().describe('Such as `+09:00`. Null where the zone is not known.'),
    cameraMake: z.string().nullable(),
    cameraModel: z.string().nullable(),
    location: z.object({ lat: z.number(), lon: z.number() }).nullable(),
    locationString: z.string().nullable().describe('The nearest town, its region and its country.'),
    exif: pairs.describe("The file's EXIF, IPTC and XMP tags, by their names in ExifTool."),
    rawExif: pairs.describe('The same as `exif`.'),
    duration: z.number().nullable().describe('In seconds.'),
    pageCount: z.int().nullable(),
    summary: z.string().nullable().describe('The same as `ai.summaryShort`.'),
    ai: shownAnalysis.describe('What ingest has found. A field is there only if its stage has run.'),
    aiAnalysis: shownAnalysis.describe('The same as `ai`.'),
    cutout: cutoutSchema.nullable(),
    hlsStream: streamSchema.nullable(),
    fileHash: z.string().nullable().describe('SHA-256, in hexadecimal.'),
    embeddingModel: z.string().nullable(),
    stages: z.record(z.string(), stageSchema).describe('How each ingest stage went.'),
    requiresSignature: z.boolean(),
    expires_at: time.nullable(),
    createdAt: time,
    updatedAt: time,
  })
  .meta({ id: 'Asset' });

export type AssetRecord = z.output<typeof assetRecordSchema>;

export type RecordField = keyof AssetRecord;

export const fieldsSchema = z.array(assetRecordSchema.keyof()).max(100);

/** With `fields`, only those and the id. The type does not say so, as the contract's does not. */
export function pickFields<Shown extends AssetRecord>(record: Shown, fields?: string[]): Shown {
  if (!fields) return record;
  return Object.fromEntries(Object.entries(record).filter(([name]) => name === 'id' || fields.includes(name))) as Shown;
}

/** An asset as the API shows it. */
@Injectable()
export class AssetRecords {
  constructor(private readonly settings: Settings) {}

  deliveryUrl(assetId: string): string {
    return `${this.settings.cdnUrl}/render/${assetId}`;
  }

  pathUrl(slug: string, path: string): string {
    return `${this.settings.cdnUrl}/media/${slug}/${encodePath(path)}`;
  }

  streamOf({ id, hlsStream }: ShownAsset): AssetRecord['hlsStream'] {
    const url = `${this.settings.baseUrl}/v1/assets/${id}/stream/playlist.m3u8`;
    return hlsStream && { url, renditions: hlsStream.renditions };
  }

  of(asset: ShownAsset, { orgId, slug }: Pick<Tenant, 'orgId' | 'slug'>): AssetRecord {
    const ai = {
      ...asset.ai,
      text: asset.pages?.join('\n\n').slice(0, maxShownText).toWellFormed(),
      transcript: asset.transcript ?? undefined,
    };
    const url = this.deliveryUrl(asset.id);
    const stages = Object.entries(asset.stages).map(
      ([name, { status, reason }]) => [name, { status, reason }] as const,
    );
    return {
      id: asset.id,
      status: asset.trashedAt ? 'trashed' : asset.status,
      mimeType: asset.mimeType,
      originalName: asset.originalName,
      title: asset.title,
      url: asset.status === 'pending_upload' ? null : url,
      thumbnailUrl: `${url}?w=600&fmt=webp${asset.version > 1 ? `&v=${asset.version}` : ''}`,
      path: asset.path,
      pathUrl: asset.path && this.pathUrl(slug, asset.path),
      version: asset.version,
      sourceId: asset.sourceId,
      focalPoint: asset.focalPoint,
      tags: asset.tags,
      metadata: asset.metadata,
      userId: asset.userId,
      orgId,
      size: asset.size,
      width: asset.width,
      height: asset.height,
      thumbhash: asset.thumbhash,
      colors: asset.colors,
      captureDate: asset.captureDate?.toISOString() ?? null,
      captureLocalTime: asset.captureLocalTime,
      captureOffset: asset.captureOffset,
      cameraMake: asset.cameraMake,
      cameraModel: asset.cameraModel,
      location: asset.location,
      locationString: asset.locationString,
      exif: asset.exif,
      rawExif: asset.exif,
      duration: asset.media?.duration ?? null,
      pageCount: asset.pageCount,
      summary: asset.ai.summaryShort ?? null,
      ai,
      aiAnalysis: ai,
      cutout: asset.cutout && { ...asset.cutout, url: `${url}?bg_rem=true` },
      hlsStream: this.streamOf(asset),
      fileHash: asset.fileHash,
      embeddingModel: asset.embeddingModel,
      stages: Object.fromEntries(stages),
      requiresSignature: asset.requiresSignature,
      expires_at: asset.expiresAt?.toISOString() ?? null,
      createdAt: asset.createdAt.toISOString(),
      updatedAt: asset.updatedAt.toISOString(),
    };
  }
}
