export const resourceTypes = ['image', 'video', 'raw'] as const;
export const accessTypes = ['upload', 'private', 'authenticated'] as const;

export type ResourceType = (typeof resourceTypes)[number];
export type AccessType = (typeof accessTypes)[number];

/** A public id is unique only among the files of one resource type and one access type. */
export interface Namespace {
  resourceType: ResourceType;
  type: AccessType;
}

/** What ends the path of a file whose public id was already the path of a file of another namespace. */
export const namespaceSuffix = '~(image|video|raw)-(upload|private|authenticated)$';

export const suffixedPath = (publicId: string, { resourceType, type }: Namespace): string =>
  `${publicId}~${resourceType}-${type}`;

export const publicIdOf = (path: string): string => path.replace(new RegExp(namespaceSuffix), '');

/** Cloudinary counts a PDF as an image, and a recording as a video. */
export function resourceTypeOf(mimeType: string): ResourceType {
  if (/^(image\/|application\/pdf$)/.test(mimeType)) return 'image';
  return /^(video|audio)\//.test(mimeType) ? 'video' : 'raw';
}
