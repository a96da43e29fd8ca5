import { sql, type Sql } from '#platform';
import { namespaceSuffix, type Namespace } from '../../urls/cloudinary/public-ids.js';

// What Cloudinary knows of a file, as expressions over `asset`. What our own columns cannot say is in `metadata.cloudinary`.

const noted = (key: string): Sql => sql`asset.metadata -> 'cloudinary' ->> ${key}::text`;

export const publicId = sql`regexp_replace(asset.path, ${namespaceSuffix}, '')`;

export const resourceType = sql`CASE WHEN ${noted('resourceType')} = 'raw' THEN 'raw'
  WHEN asset.mime_type ~ '^(image/|application/pdf$)' THEN 'image' WHEN asset.mime_type ~ '^(video|audio)/' THEN 'video' ELSE 'raw' END`;

export const accessType = sql`CASE WHEN NOT asset.requires_signature THEN 'upload' WHEN ${noted('type')} = 'private' THEN 'private' ELSE 'authenticated' END`;

/** That of its public id. */
export const folder = sql`regexp_replace(asset.path, '/?[^/]*$', '')`;
export const assetFolder = sql`coalesce(${noted('assetFolder')}, ${folder})`;
export const fileName = sql`regexp_replace(${publicId}, '^.*/', '')`;
export const displayName = sql`coalesce(${noted('displayName')}, ${fileName})`;

/** In Unix seconds. An imported file keeps the time that it had. */
export const createdAt = sql`coalesce(substring(${noted('createdAt')} FROM '^[0-9]{1,11}$')::bigint, floor(extract(epoch FROM asset.created_at))::bigint)`;

/** Cloudinary's version is the time of the upload. It rises with each file that the asset gets. */
export const version = sql`(coalesce(substring(${noted('version')} FROM '^[0-9]{1,13}$')::bigint, ${createdAt}) + asset.version - 1)`;

export const imported = noted('imported');

export const context = sql`CASE WHEN jsonb_typeof(asset.metadata -> 'context') = 'object' THEN asset.metadata -> 'context' ELSE '{}' END`;

export const duration = sql`(asset.media ->> 'duration')::float8`;

export const inNamespace = (wanted: Partial<Namespace>): Sql =>
  sql`${wanted.resourceType ? sql`${resourceType} = ${wanted.resourceType}` : sql`true`} AND ${wanted.type ? sql`${accessType} = ${wanted.type}` : sql`true`}`;

/** The second condition is a range, which the index of paths serves. */
export const hasPrefix = (prefix: string): Sql =>
  sql`starts_with(${publicId}, ${prefix}) AND asset.path >= ${prefix} AND asset.path <= ${`${prefix}\u{10ffff}`}`;
