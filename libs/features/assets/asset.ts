import type { Media } from '#av';
import { noCapture, parseCapture, type Capture } from '#exif/types';
import type { Picture, Point } from '#imaging';
import type { TenantId } from '#platform';
import type { Analysis, Transcript } from './analysis.js';
import type { IngestConfig } from './ingest-config.js';

/** `trashed` is not among them: it is `trashedAt`, so that a restored asset is as it was. */
export const assetStatuses = [
  'pending_upload',
  'queued',
  'active',
  'completed',
  'failed',
  'infected',
  'pending_moderation',
  'rejected',
] as const;

export type AssetStatus = (typeof assetStatuses)[number];

export interface StageSummary {
  status: 'pending' | 'done' | 'skipped' | 'failed';
  reason?: string;
}

/** Where the bytes are, until the `fetch` stage has brought them in. */
export type FileSource = (
  | { url: string; named: boolean }
  | { key: string; version: string }
  /** Its file is a link into one of the tenant's sources, and has not been read yet. */
  | { isLinked: true }
) & { limits?: FileLimits };

/** An upload preset's. */
export interface FileLimits {
  types?: string[];
  maxBytes?: number;
}

/** A row of `asset`, with its stages and its text. */
export interface Asset extends Capture {
  id: string;
  tenantId: TenantId;
  userId: string;
  keyId: string | null;
  fileId: string;
  fileHash: string | null;
  size: number;
  mimeType: string;
  originalName: string;
  title: string | null;
  path: string | null;
  /** Counts the files that it has had. */
  version: number;
  focalPoint: Point | null;
  /** The bucket, web server or folder that it was found in. */
  sourceId: string | null;
  tags: string[];
  metadata: Record<string, unknown>;
  status: AssetStatus;
  /** The gates have passed. It stays true through a re-analysis. */
  deliverable: boolean;
  config: IngestConfig;
  /** Counts the requests that have had stages run. */
  run: number;
  stages: Record<string, StageSummary>;
  picture: Picture | null;
  width: number | null;
  height: number | null;
  thumbhash: string | null;
  colors: string[];
  colorShares: number[] | null;
  embeddingModel: string | null;
  cameraMake: string | null;
  cameraModel: string | null;
  exif: Record<string, unknown> | null;
  /** The title, description, keywords and makers that the file or its sidecar holds. They are searched. */
  captions: string | null;
  location: { lat: number; lon: number } | null;
  locationString: string | null;
  /** What the tenant has set in place of the file's own. It is empty if only a sidecar does so. */
  corrections: { captureDate?: string | null; location?: Asset['location'] } | null;
  media: Media | null;
  pageCount: number | null;
  /** Of a text that is not ASCII. */
  charset: string | null;
  /** What the server that it was fetched from called its encoding. */
  declaredCharset: string | null;
  /** The `drawingVersion` that made its poster, or the proxies of an SVG. It is part of the key of its renders. */
  drawingVersion: number | null;
  ai: Analysis;
  /** The text of each page. A picture or a plain file has one. */
  pages: string[] | null;
  /** The pages whose text comes from OCR, counted from 1. */
  scannedPages: number[] | null;
  transcript: Transcript | null;
  cutout: { model: string } | null;
  hlsStream: { version: string; renditions: { width: number; height: number }[] } | null;
  source: FileSource | null;
  /** It proved to have another asset's bytes, and shares that one's file. */
  duplicate: boolean;
  requiresSignature: boolean;
  expiresAt: Date | null;
  trashedAt: Date | null;
  createdAt: Date;
  updatedAt: Date;
}

export type AssetChanges = Partial<Omit<Asset, 'id' | 'tenantId' | 'stages' | 'createdAt' | 'updatedAt'>>;

const findings = [
  'mimeType',
  'picture',
  'media',
  'width',
  'height',
  'pageCount',
  'charset',
  'declaredCharset',
  'drawingVersion',
  'thumbhash',
  'colors',
  'colorShares',
  'embeddingModel',
  'captureDate',
  'captureLocalTime',
  'captureOffset',
  'cameraMake',
  'cameraModel',
  'exif',
  'captions',
  'location',
  'locationString',
  'ai',
  'pages',
  'scannedPages',
  'transcript',
  'cutout',
  'hlsStream',
] as const;

/** What ingest has learned from the bytes, and so holds for any asset with the same. */
export function findingsOf(asset: Asset): AssetChanges {
  return Object.fromEntries(findings.map((name) => [name, asset[name]]));
}

/** The same of bytes that ingest has not seen. */
export const noFindings: AssetChanges = {
  ...Object.fromEntries(findings.map((name) => [name, null])),
  colors: [],
  ai: {},
  mimeType: undefined,
};

/** The fields that the tenant has set, which no stage may change. */
export function correctedFields({ corrections }: Pick<Asset, 'corrections'>): AssetChanges {
  const { captureDate, ...rest } = corrections ?? {};
  return {
    ...rest,
    ...(captureDate !== undefined && (captureDate === null ? noCapture : parseCapture(captureDate))),
  };
}

/** Undoes them, until the `exif` and `locate` stages have run again. */
export const uncorrected: AssetChanges = {
  ...noCapture,
  corrections: null,
  location: null,
  locationString: null,
  captions: null,
  exif: null,
};

/** What delivery reads of an asset. It has only the faces of `ai`, the rights of `exif`, and `stages` only after a failure. */
export interface ServedAsset extends Pick<
  Asset,
  | 'id'
  | 'tenantId'
  | 'userId'
  | 'fileId'
  | 'fileHash'
  | 'size'
  | 'mimeType'
  | 'originalName'
  | 'path'
  | 'version'
  | 'focalPoint'
  | 'sourceId'
  | 'status'
  | 'deliverable'
  | 'picture'
  | 'media'
  | 'charset'
  | 'drawingVersion'
  | 'pageCount'
  | 'hlsStream'
  | 'location'
  | 'corrections'
  | 'cutout'
  | 'requiresSignature'
  | 'expiresAt'
  | 'trashedAt'
  | 'stages'
  | 'exif'
> {
  config: Pick<IngestConfig, 'content_moderation' | 'auto_tag'>;
  ai: Pick<Analysis, 'faces'>;
  /** It is a source's picture that has not been through its gates, and the edge has read its header itself. */
  isUnchecked?: true;
}

/** What an asset's record is made of. */
export type ShownAsset = Omit<
  Asset,
  | 'keyId'
  | 'deliverable'
  | 'config'
  | 'run'
  | 'colorShares'
  | 'captions'
  | 'corrections'
  | 'charset'
  | 'declaredCharset'
  | 'drawingVersion'
  | 'scannedPages'
  | 'source'
  | 'duplicate'
>;

/** Raise it when posters or the proxies of an SVG are drawn otherwise, so that the renders of those that are drawn again change too. */
export const drawingVersion = 2;
