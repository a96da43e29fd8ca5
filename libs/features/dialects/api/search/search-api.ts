import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { orderBy } from '#assets';
import { BadInput, join, raw, sql, validate, type Sql } from '#platform';
import { Search, searchBodySchema, Similar, similarBodySchema } from '#search';
import { cursorOf, keyIn, pageSchema } from '../admin/paging.js';
import { idOf } from '../admin/selection.js';
import type { Call } from '../call.js';
import { count, list, read, text } from '../params.js';
import { Answers, isoSeconds, withFields, type Extras, type Json } from '../resources/answers.js';
import { ResourceRepository, type Resource } from '../resources/resource.repository.js';
import { conditionOf, sortColumn } from './conditions.js';
import { parseExpression } from './expression.js';

const searchSchema = pageSchema.extend({
  expression: text.default(''),
  max_results: z.coerce.number().int().min(0).max(500).default(50),
  sort_by: z
    .array(z.record(z.string(), z.enum(['asc', 'desc'])))
    .max(10)
    .default([]),
  with_field: list
    .pipe(z.array(z.enum(['tags', 'context', 'metadata'], 'must be tags, context or metadata')))
    .default([]),
  fields: list.optional(),
});
const visualSchema = z.object({ text: text.optional(), image_asset_id: text.optional(), max_results: count(100, 50) });

function orderOf(sorts: Record<string, 'asc' | 'desc'>[]): Sql {
  const keys = sorts
    .flatMap((sort) => Object.entries(sort))
    .map(([field, direction]) => {
      const column = sortColumn(field);
      if (!column) throw new BadInput(`Safelight does not support sorting by ${field.slice(0, 60).toWellFormed()}`);
      return sql`${column} ${raw(direction)} NULLS LAST`;
    });
  // Times are in whole seconds, so the order of arrival settles a tie.
  const isAscending = sorts.some((sort) => (sort.created_at ?? sort.uploaded_at) === 'asc');
  return join([...keys, orderBy(isAscending ? 'added-asc' : 'added-desc')], ', ');
}

/** The Search API. */
@Injectable()
export class SearchApi {
  constructor(
    private readonly resources: ResourceRepository,
    private readonly answers: Answers,
    private readonly byMeaning: Search,
    private readonly similar: Similar,
  ) {}

  async search(call: Call): Promise<Json> {
    const began = Date.now();
    const { tenant } = call.caller;
    const {
      expression,
      max_results: limit,
      next_cursor: cursor,
      sort_by,
      with_field,
      fields,
    } = read(searchSchema, call.params);
    const where = conditionOf(parseExpression(expression.normalize()), began);
    const offset = validate(z.object({ next_cursor: z.coerce.number().int().min(0).max(1e9) }), {
      next_cursor: keyIn(cursor),
    }).next_cursor;
    const [found, total] = await Promise.all([
      this.resources.list(tenant, where, sql`ORDER BY ${orderOf(sort_by)} LIMIT ${limit} OFFSET ${offset}`),
      this.resources.count(tenant, where),
    ]);
    const wanted: string[] = [...with_field, ...(fields ?? [])];
    const extras = { tags: wanted.includes('tags'), context: wanted.includes('context') };
    return {
      total_count: total,
      time: Date.now() - began,
      next_cursor: limit > 0 && offset + limit < total ? cursorOf(String(offset + limit)) : undefined,
      resources: found.map((resource) => withFields(this.hitOf(call, resource, extras), fields && wanted)),
    };
  }

  /** Our search by meaning, or our similar assets, among the pictures that have a public id. */
  async visualSearch(call: Call): Promise<Json> {
    const { caller } = call;
    const { text: query, image_asset_id: assetId, max_results: limit } = read(visualSchema, call.params);
    const id = assetId && idOf(assetId);
    if (Boolean(query) === Boolean(id)) throw new BadInput('Give either text, or the image_asset_id of a resource');
    const filters = { type: 'image/' };
    const { results } = await (id
      ? this.similar.to(caller, id, validate(similarBodySchema, { limit, filters }))
      : this.byMeaning.find(caller, validate(searchBodySchema, { query, mode: 'ai', filters, fields: ['id'] }), {
          page: 1,
          limit,
        }));
    const hits = await Array.fromAsync<{ id: string }>(results);
    const found = await this.resources.byIds(
      caller.tenant,
      hits.map((hit) => hit.id),
    );
    return {
      total_count: found.length,
      resources: found.map((resource) => this.hitOf(call, resource, { tags: true, context: true })),
    };
  }

  /** A hit has its context without the `custom` around it. */
  private hitOf(call: Call, resource: Resource, extras: Extras): Json {
    const { width, height, context } = resource;
    return {
      ...this.answers.of(call, resource, { tags: extras.tags }),
      filename: resource.publicId.split('/').pop(),
      uploaded_at: isoSeconds(resource.createdAt),
      status: 'active',
      ...(width && height && { aspect_ratio: Number((width / height).toFixed(5)), pixels: width * height }),
      ...(extras.context && Object.keys(context).length > 0 && { context }),
    };
  }
}
