import { headBytes, mediaTypeOf } from '#ingest';
import { BadInput } from '#platform';
import { claimedType } from '#upload';
import { formatNamed, formatOfType } from '../../urls/cloudinary/formats.js';
import { resourceTypeOf, type ResourceType } from '../../urls/cloudinary/public-ids.js';
import type { Naming } from './sent-file.js';
import { publicIdFor, splitName, type UploadParams } from './upload-params.js';

export interface FileKind {
  resourceType: ResourceType;
  mimeType: string;
  publicId: string;
  /** It is uploaded as raw, and its bytes are those of a picture or a video. */
  isRawMedia: boolean;
}

/** The bytes decide what a file is, before it can take the place of another. */
export async function kindOf(
  file: Naming,
  bytes: AsyncIterable<Buffer>,
  wanted: ResourceType | 'auto',
  params: UploadParams,
): Promise<FileKind> {
  const found = await mediaTypeOf(await headOf(bytes), 'application/octet-stream');
  const claimed = claimedType(file.declaredType, file.name);
  // A recording may be in a container of videos, and some of those have no signature.
  const isClaimUsed =
    found === 'application/octet-stream' ? wanted === 'video' : claimed === found.replace(/^video/, 'audio');
  const mimeType = isClaimUsed ? claimed : found;
  const resourceType = wanted === 'auto' ? resourceTypeOf(mimeType) : wanted;
  const publicId = publicIdFor(params, params.filename_override ?? file.name, resourceType === 'raw');
  if (resourceType !== 'raw') {
    if (resourceTypeOf(mimeType) !== resourceType) throw new BadInput(`Invalid ${resourceType} file`);
    assertAllowed('The', formatOfType(mimeType), params);
    return { resourceType, mimeType, publicId, isRawMedia: false };
  }

  // A raw file is served as what its public id's ending says.
  const { extension } = splitName(publicId);
  const isRawMedia = resourceTypeOf(mimeType) !== 'raw';
  assertAllowed('Raw', formatNamed(extension), params);
  if (isRawMedia) assertAllowed('Raw', formatOfType(mimeType), params);
  return { resourceType, mimeType: extension ? claimedType(undefined, publicId) : claimed, publicId, isRawMedia };
}

function assertAllowed(subject: string, format: string | undefined, { allowed_formats: allowed }: UploadParams): void {
  if (allowed?.length && !allowed.some((name) => formatNamed(name.trim()) === format))
    throw new BadInput(`${subject} file format ${format || 'unknown'} not allowed`);
}

async function headOf(bytes: AsyncIterable<Buffer>): Promise<Buffer> {
  const chunks = [];
  let size = 0;
  for await (const chunk of bytes) {
    chunks.push(chunk);
    size += chunk.length;
    if (size >= headBytes) break;
  }
  return Buffer.concat(chunks).subarray(0, headBytes);
}
