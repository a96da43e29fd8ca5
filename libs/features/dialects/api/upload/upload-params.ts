import { randomInt } from 'node:crypto';
import { z } from 'zod';
import { folderSchema, pathSchema } from '#assets';
import { BadInput, validate } from '#platform';
import { accessTypes, publicIdOf } from '../../urls/cloudinary/public-ids.js';
import { context, flag, list, read, tags, text, type Params } from '../params.js';

export const accessType = z.enum(
  accessTypes,
  `must be ${accessTypes.join(', ')} or nothing, as Safelight supports no other`,
);
export const folder = text.pipe(folderSchema);
export const notificationUrl = text.pipe(z.url({ protocol: /^https?$/ })).optional();

/** Every change purges the caches by itself. */
export const invalidate = flag.optional();

export const eagerParams = {
  eager: text.optional(),
  eager_async: flag.optional(),
  eager_notification_url: notificationUrl,
  notification_url: notificationUrl,
};

export const annotationParams = {
  tags: tags.optional(),
  context: context.optional(),
  asset_folder: folder.optional(),
  display_name: text.optional(),
  // Ours, for an import.
  imported: text.pipe(z.string().max(64)).optional(),
};

export const uploadParamsSchema = z.object({
  public_id: text.optional(),
  public_id_prefix: folder.optional(),
  folder: folder.optional(),
  use_asset_folder_as_public_id_prefix: flag.optional(),
  use_filename: flag.optional(),
  unique_filename: flag.default(true),
  use_filename_as_display_name: flag.optional(),
  filename_override: text.optional(),
  discard_original_filename: flag.optional(),
  overwrite: flag.default(true),
  type: accessType.default('upload'),
  access_mode: z.literal('public', 'must be public. Use type to make a file private').optional(),
  format: text.optional(),
  allowed_formats: list.optional(),
  transformation: text.optional(),
  moderation: z
    .enum(
      ['aws_rek', 'aws_rek_video', 'webpurify', 'google_video_moderation'],
      'must name an automatic kind, such as aws_rek',
    )
    .optional(),
  upload_preset: text.optional(),
  disallow_public_id: flag.optional(),
  invalidate,
  ...annotationParams,
  ...eagerParams,
  // Every file is searchable by its looks, and keeps its earlier versions. The widget says where its file came from.
  visual_search: flag.optional(),
  backup: flag.optional(),
  source: text.optional(),
  // Ours, for an import.
  created_at: z.iso.datetime({ offset: true }).optional(),
  version: z.coerce.number().int().min(1).max(1e12).optional(),
});

export type UploadParams = z.output<typeof uploadParamsSchema>;

const unsignedKeys =
  'upload_preset public_id public_id_prefix folder asset_folder display_name tags context filename_override source'.split(
    ' ',
  );

const assetFolderPrefixOf = (params: UploadParams): string | undefined =>
  params.use_asset_folder_as_public_id_prefix ? params.asset_folder : undefined;

/** A signed call's own parameters win over its preset's. A stranger's can only add to it. */
export function uploadParamsOf(given: Params, preset: Params, isUnsigned: boolean): UploadParams {
  if (!isUnsigned) return read(uploadParamsSchema, { ...preset, ...given });
  const own = read(uploadParamsSchema, given);
  const forbidden = Object.keys(given).find((key) => !unsignedKeys.includes(key));
  if (forbidden)
    throw new BadInput(
      `${forbidden.slice(0, 60)} is not allowed in an unsigned upload. Only ${unsignedKeys.join(', ')} are`,
    );
  const laidDown = read(uploadParamsSchema, preset);
  if (laidDown.disallow_public_id && own.public_id) throw new BadInput('This upload preset does not allow public_id');
  const isPlaced = laidDown.folder ?? laidDown.public_id_prefix ?? assetFolderPrefixOf(laidDown);
  return {
    ...own,
    ...(isPlaced && { folder: undefined, public_id_prefix: undefined }),
    ...laidDown,
    overwrite: false,
    tags: [...new Set([...(laidDown.tags ?? []), ...(own.tags ?? [])])],
    context: { ...own.context, ...laidDown.context },
  };
}

const randomName = (length: number): string => Array.from({ length }, () => randomInt(36).toString(36)).join('');

export function splitName(name: string): { stem: string; extension: string } {
  const base = name.slice(Math.max(name.lastIndexOf('/'), name.lastIndexOf('\\')) + 1);
  const extension = /.\.(\w{1,10})$/.exec(base)?.[1] ?? '';
  return { stem: extension ? base.slice(0, -extension.length - 1) : base, extension };
}

export function checkedPublicId(given: string): string {
  const publicId = validate(z.object({ public_id: pathSchema }), { public_id: given }).public_id;
  if (publicIdOf(publicId) !== publicId) throw new BadInput('public_id must not end as ~image-upload does');
  return publicId;
}

/** Whether the sender chooses the public id, which otherwise has a random part. */
export const isChosen = (params: UploadParams): boolean =>
  params.public_id !== undefined || (params.use_filename === true && !params.unique_filename);

/** Only a raw file's public id has an extension. */
export function publicIdFor(params: UploadParams, fileName: string, isRaw: boolean): string {
  const { stem, extension } = splitName(fileName);
  const plain = stem
    .normalize()
    .replace(/[^\p{L}\p{M}\p{N}.-]+/gu, '_')
    .replace(/^_|_$/g, '')
    .slice(0, 200)
    .toWellFormed();
  const derived =
    params.use_filename && /[^.]/.test(plain)
      ? plain + (params.unique_filename ? `_${randomName(6)}` : '')
      : randomName(20);
  const name = params.public_id ?? derived;
  const needsExtension = isRaw && extension && !(params.public_id && splitName(params.public_id).extension);
  const prefix = [params.folder, params.public_id_prefix ?? assetFolderPrefixOf(params)].filter(Boolean);
  return checkedPublicId([...prefix, needsExtension ? `${name}.${extension}` : name].join('/'));
}
