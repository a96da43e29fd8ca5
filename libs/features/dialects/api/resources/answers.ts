import { Injectable } from '@nestjs/common';
import { encodePath } from '#assets';
import { NotFound, Settings } from '#platform';
import { formatOfType } from '../../urls/cloudinary/formats.js';
import { cloudinarySignatures } from '../../urls/signatures.js';
import type { Call } from '../call.js';
import type { Resource } from './resource.repository.js';

export type Json = Record<string, unknown>;

/** What a list shows only when it is asked to. */
export interface Extras {
  tags?: boolean;
  context?: boolean;
}

export const resourceNotFound = (publicId: string): NotFound =>
  new NotFound(`Resource not found - ${publicId.slice(0, 200).toWellFormed()}`);

export const formatOf = ({ resourceType, mimeType }: Resource): string | undefined =>
  resourceType === 'raw' ? undefined : formatOfType(mimeType);

export const isoSeconds = (seconds: number): string => new Date(seconds * 1000).toISOString().replace('.000', '');

/** Resources in Cloudinary's JSON. */
@Injectable()
export class Answers {
  constructor(private readonly settings: Settings) {}

  of(call: Call, resource: Resource, extras: Extras = { tags: true, context: true }): Json {
    const { width, height, duration, pages, context, resourceType } = resource;
    return {
      asset_id: resource.id.replaceAll('-', ''),
      public_id: resource.publicId,
      version: resource.version,
      version_id: resource.fileId.replaceAll('-', ''),
      format: formatOf(resource),
      resource_type: resourceType,
      type: resource.type,
      created_at: isoSeconds(resource.createdAt),
      bytes: resource.size,
      ...(resourceType !== 'raw' && {
        width: width ?? 0,
        height: height ?? 0,
        duration: duration ?? undefined,
        pages: pages ?? undefined,
      }),
      etag: resource.fileHash?.slice(0, 32),
      folder: resource.folder,
      asset_folder: resource.assetFolder,
      display_name: resource.displayName,
      ...(extras.tags && { tags: resource.tags }),
      ...(extras.context && Object.keys(context).length > 0 && { context: { custom: context } }),
      ...this.urlsOf(call, resource),
    };
  }

  /** It is signed if it has to be, and the caller could have signed it. */
  urlsOf(
    { tenant, caller, credential }: Call,
    resource: Resource,
    steps: string[] = [],
    extension = formatOf(resource),
  ): { url: string; secure_url: string } {
    const { resourceType, type, version } = resource;
    const source = encodePath(resource.publicId) + (extension ? `.${extension}` : '');
    const escaped = steps.map((step) => step.replace(/[^\w%,.:$-]+/gu, encodeURIComponent));
    const isRestricted =
      type !== 'upload' || tenant.strict || (steps.length > 0 && tenant.unsignedTransformations === 'named');
    const secret = isRestricted && caller.scopes.includes('read') ? credential?.apiSecret : undefined;
    const signature = secret ? [`s--${cloudinarySignatures([...escaped, source].join('/'), secret)[0] ?? ''}--`] : [];
    const url = [
      this.settings.cdnUrl,
      tenant.slug,
      resourceType,
      type,
      ...signature,
      ...escaped,
      `v${version}`,
      source,
    ].join('/');
    return { url, secure_url: url };
  }
}

/** Keeps only these fields of a listed resource, with those that name it. */
export function withFields(answer: Json, fields?: string[]): Json {
  const kept = fields && new Set(['asset_id', 'public_id', 'resource_type', 'type', 'created_at', ...fields]);
  return kept ? Object.fromEntries(Object.entries(answer).filter(([key]) => kept.has(key))) : answer;
}
