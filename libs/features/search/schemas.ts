import { z } from 'zod';
import { assetRecordSchema, sortNames } from '#assets';
import { idListSchema, pageNumber, paginationSchema, plainText, type Listed } from '#platform';
import { searchFiltersSchema, timezoneSchema } from './filters.js';

const assetIds = idListSchema(0, 10_000).optional();

const filters = {
  filters: searchFiltersSchema,
  advancedFilters: searchFiltersSchema.describe('The same as `filters`. Both apply.'),
};
const facetSchema = z.object({
  field: z.enum(['faces', 'labels', 'places', 'tags', 'mimeType', 'cameraMake', 'cameraModel', 'months', 'cells']),
  degrees: z
    .number()
    .min(0.00001)
    .max(90)
    .default(1)
    .describe('The side of each of `cells`, whose values are the `lat,lon` of their middles.'),
  size: z.int().min(1).max(1000).default(50),
  order: z.enum(['count', 'key']).default('count'),
});
const momentSchema = z
  .object({ start: z.number(), end: z.number(), page: z.int(), text: z.string() })
  .partial()
  .extend({ score: z.number() });

export const searchQuerySchema = z.object({
  page: pageNumber,
  limit: z.coerce.number().int().min(0).max(100).default(40).describe('0 gives only the total.'),
});

export const searchBodySchema = z.object({
  query: plainText
    .trim()
    .max(1000)
    .default('')
    .describe('Takes `"a phrase"` and `-word`, and by keyword `a OR b`. Empty lists everything.'),
  mode: z.enum(['standard', 'ai']).default('standard').describe('By keyword, or by meaning.'),
  threshold: z.number().min(0).max(1).default(0.6).describe('In `ai` mode, the least `matchScore` of a hit.'),
  sort: z.enum(['relevance', ...sortNames]).default('relevance'),
  assetIds,
  excludeAssetIds: assetIds,
  timezone: timezoneSchema.describe('For date phrases and filters. Default: UTC.'),
  ...filters,
  facets: z.array(facetSchema).max(10).optional(),
  fields: z
    .array(z.enum([...assetRecordSchema.keyof().options, 'matchScore', 'score', 'moments']))
    .max(100)
    .optional()
    .describe('Each hit then has only these top-level fields and `id`.'),
  maxMatches: z
    .int()
    .min(1)
    .max(10_000)
    .optional()
    .describe('In `standard` mode, ranks and counts only this many matches of the query, the newest.'),
});

export const similarQuerySchema = z.object({
  limit: z.coerce.number().int().min(1).max(50).default(12),
  minScore: z.coerce.number().min(0).max(1).default(0),
});

export const similarBodySchema = similarQuerySchema.extend({ ...filters, excludeAssetIds: assetIds });

export const pictureFormSchema = z.object({ file: z.file(), body: similarBodySchema.optional() });

const hitSchema = assetRecordSchema
  .extend({
    matchScore: z.number().describe('From 0 to 1.'),
    score: z.number().describe('The same as `matchScore`.'),
    moments: z.array(momentSchema).optional().describe('Where in a video, a recording or a document, best first.'),
  })
  .meta({ id: 'Hit' });

export const searchResultsSchema = z.object({
  results: z.array(hitSchema),
  pagination: paginationSchema.extend({
    totalIsCapped: z
      .literal(true)
      .optional()
      .describe('More assets may match than `maxMatches`, or than one vector search returns.'),
  }),
  facets: z.record(z.string(), z.array(z.object({ value: z.string(), count: z.int() }))).optional(),
});

export const similarResultsSchema = z.object({
  assetId: z.uuid(),
  results: z.array(hitSchema),
  total: z.int(),
  totalIsCapped: z
    .literal(true)
    .optional()
    .describe('The filter keeps more assets, which one vector search did not reach.'),
  reason: z.literal('no-embedding').optional(),
});

export const pictureResultsSchema = similarResultsSchema.pick({ results: true, total: true, totalIsCapped: true });

export type PictureResults = z.output<typeof pictureResultsSchema>;
export type Paging = z.output<typeof searchQuerySchema>;
export type SearchBody = z.output<typeof searchBodySchema>;
export type SimilarQuery = z.output<typeof similarQuerySchema>;
export type SimilarBody = z.output<typeof similarBodySchema>;
export type Hit = z.output<typeof hitSchema>;
export type SearchResults = Omit<z.output<typeof searchResultsSchema>, 'results'> & { results: Listed<Hit> };
export type SimilarResults = z.output<typeof similarResultsSchema>;
