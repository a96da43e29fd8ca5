import { z } from 'zod';
import { optional, pageNumber, plainText } from '#platform';
import { assetStatuses } from '../asset.js';
import { folderSchema } from '../paths/path.js';
import { fieldsSchema, type RecordField } from '../record.js';
import { allOf, type Filter } from './filter.js';
import { metadataFilter, metadataKey, metadataMatchSchema } from './metadata-filter.js';
import { sortNames } from './ordering.js';

/** A query parameter that holds JSON. An empty one is absent. */
function json<Schema extends z.ZodType>(schema: Schema): z.ZodType<z.output<Schema> | undefined, string> {
  const parse = (text: string, context: z.RefinementCtx): unknown => {
    try {
      return text ? JSON.parse(text) : undefined;
    } catch {
      context.addIssue('must be valid JSON');
      return z.NEVER;
    }
  };
  const parsed = z.string().transform(parse);
  return parsed.pipe(z.optional(schema) as z.ZodType<z.output<Schema> | undefined>);
}

const text = plainText.max(1000);

export const listQuerySchema = z.object({
  page: pageNumber,
  limit: z.coerce.number().int().min(1).max(100).default(20),
  sort: optional(z.enum(sortNames).default('added-desc'))
    .transform((sort) => sort ?? 'added-desc')
    .describe(
      '`added` is the time of upload; `created` that of capture, else of upload. `title` falls back on the name.',
    ),
  cursor: optional(z.string().max(4000)).describe('The `nextCursor` of the page before, in place of `page`.'),
  fields: z
    .string()
    .transform((names) => (names ? names.split(',').map((name) => name.trim()) : undefined))
    .pipe(z.optional(fieldsSchema) as z.ZodType<RecordField[] | undefined, string[] | undefined>)
    .optional()
    .describe('Top-level fields, separated by commas. Each asset then has only these and `id`.'),
  tag: text.optional().describe('An exact tag.'),
  type: text.optional().describe('The start of a MIME type, such as `image/`.'),
  search: text.optional().describe('Words that the file name contains, whatever their case and accents.'),
  path: plainText.normalize().max(2000).optional().describe('An exact path.'),
  folder: folderSchema.optional().describe('Those whose path is under this folder.'),
  recursive: z.stringbool().optional().describe('`false` leaves out the assets of the folders in `folder`.'),
  userId: text.optional().describe("One end user's assets."),
  albumId: text.optional().describe('The value of `metadata.albumId`.'),
  status: optional(z.enum([...assetStatuses, 'trashed'])).describe(
    '`trashed` lists the trash, which is otherwise left out.',
  ),
  ingestKeyId: z.union([z.guid(), z.literal('none')], 'must be the id of an API key, or none').optional(),
  metadataField: metadataKey.optional(),
  metadataValue: plainText.optional(),
  metadata: json(metadataMatchSchema)
    .optional()
    .describe(`A JSON object. ${metadataMatchSchema.description ?? ''}`),
  anyOf: json(z.array(z.object({ metadata: metadataMatchSchema })).max(10))
    .optional()
    .describe('A JSON array of up to 10 `{metadata}` blocks, of which one must match.'),
});

export type ListQuery = z.output<typeof listQuerySchema>;

export function listFilter(query: ListQuery): Filter {
  const { tag, type, search = '', albumId, userId, status, ingestKeyId, anyOf = [] } = query;
  const { path, folder = '', recursive = true } = query;
  return allOf([
    path && { is: 'path', path },
    (folder !== '' || !recursive) && { is: 'folder', folder, isFlat: !recursive },
    tag && { is: 'tag', text: tag },
    type && { is: 'type', text: type },
    ...search.split(/\s+/, 32).map((word): Filter | '' => word && { is: 'name', text: word }),
    userId && { is: 'owner', text: userId },
    albumId && { is: 'metadata', key: 'albumId', values: [albumId] },
    status && status !== 'trashed' && { is: 'status', status },
    ingestKeyId && { is: 'key', keyId: ingestKeyId === 'none' ? null : ingestKeyId },
    metadataFilter(query),
    anyOf.length > 0 && { is: 'any', of: anyOf.map(metadataFilter) },
  ]);
}
