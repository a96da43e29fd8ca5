import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { afterCursor, encodeCursor, orderBy, sortKey, Trash } from '#assets';
import { BadInput, sql, type Sql } from '#platform';
import { resourceTypes, type ResourceType } from '../../urls/cloudinary/public-ids.js';
import type { Call } from '../call.js';
import { cursor, flag, items, list, read, text } from '../params.js';
import { replacing } from '../resources/annotations.js';
import { Answers, resourceNotFound, withFields, type Json } from '../resources/answers.js';
import * as columns from '../resources/columns.js';
import { ResourceRepository, type Resource } from '../resources/resource.repository.js';
import { ChangeApi } from '../upload/change-api.js';
import { annotationParams, invalidate } from '../upload/upload-params.js';
import { keyIn, pageOf, pageSchema } from './paging.js';
import { selectionOf, type Selection } from './selection.js';

type Many = Selection & { is: 'many' };

const listSchema = pageSchema.extend({
  prefix: text.optional(),
  public_ids: items(100).optional(),
  direction: z.coerce
    .string()
    .pipe(z.enum(['asc', 'desc', '1', '-1']))
    .default('desc'),
  start_at: text
    .transform((time) => Date.parse(time) / 1000)
    .pipe(z.number('must be a time'))
    .optional(),
  tags: flag.optional(),
  context: flag.optional(),
  // No file has any of these two.
  moderations: flag.optional(),
  metadata: flag.optional(),
  fields: list.optional(),
});
const oneSchema = z.object({ max_results: text.optional(), pages: flag.optional() });
const deleteSchema = z.object({
  public_ids: items(100).optional(),
  prefix: text.optional(),
  all: flag.optional(),
  next_cursor: cursor,
  invalidate,
});
const tagsSchema = pageSchema.extend({ prefix: text.default('') });

const maxDeleted = 1000;

/** The Admin API's `resources` and `tags`. */
@Injectable()
export class ResourcesApi {
  constructor(
    private readonly trash: Trash,
    private readonly resources: ResourceRepository,
    private readonly changes: ChangeApi,
    private readonly answers: Answers,
  ) {}

  resourceTypes(): Json {
    return { resource_types: resourceTypes };
  }

  async get(call: Call, path: string): Promise<Json> {
    const selection = selectionOf(call.caller.tenant, path, call.params);
    if (selection.is === 'many') return this.list(call, selection);
    read(oneSchema, call.params);
    return { ...this.answers.of(call, await this.one(call, selection)), derived: [] };
  }

  async update(call: Call, path: string): Promise<Json> {
    const cleared = {
      ...(call.blankKeys.includes('tags') && { tags: [] }),
      ...(call.blankKeys.includes('context') && { context: {} }),
    };
    const annotation = replacing({ ...cleared, ...read(z.object(annotationParams), call.params) });
    const selection = selectionOf(call.caller.tenant, path, call.params);
    if (selection.is === 'many') throw new BadInput('Safelight does not support this call for more than one resource');
    const resource = await this.one(call, selection);
    return this.answers.of(call, await this.changes.update(call, resource, resource.publicId, annotation));
  }

  /** To the trash, a thousand at a time. */
  async remove(call: Call, path: string): Promise<Json> {
    const { caller, params } = call;
    const { public_ids: publicIds, prefix, all } = read(deleteSchema, params);
    const selection = selectionOf(caller.tenant, path, params);
    const namespace = selection.is === 'many' ? selection.namespace : undefined;
    const isNamed = namespace ? [publicIds, prefix, all].filter(Boolean).length === 1 : !(publicIds ?? prefix ?? all);
    if (selection.is !== 'many' || !(namespace ?? selection.isByTag) || !isNamed)
      throw new BadInput('Say which resources to delete: by a tag, or by one of public_ids, prefix and all');

    const found = await (namespace && publicIds
      ? this.resources.byPublicIds(caller.tenant, namespace, publicIds)
      : this.resources.list(caller.tenant, whereOf(selection, prefix), sql`LIMIT ${maxDeleted + 1}`));
    const { items: doomed, next_cursor } = pageOf(found, maxDeleted, () => 'more');
    await this.trash.deleteMany(
      caller,
      doomed.map(({ id }) => id),
      false,
      false,
    );
    const outcomes = [
      ...(publicIds ?? []).map((id) => [id.normalize(), 'not_found']),
      ...doomed.map(({ publicId }) => [publicId, 'deleted']),
    ];
    return {
      deleted: Object.fromEntries(outcomes),
      deleted_counts: Object.fromEntries(
        outcomes.map(([id, outcome]) => [id, { original: Number(outcome === 'deleted'), derived: 0 }]),
      ),
      partial: next_cursor !== undefined,
      next_cursor,
    };
  }

  async tags({ caller, params }: Call, resourceType: ResourceType): Promise<Json> {
    const { prefix, max_results: limit, next_cursor: after } = read(tagsSchema, params);
    const found = await this.resources.tags(caller.tenant, { resourceType }, prefix, keyIn(after), limit + 1);
    const { items: tags, next_cursor } = pageOf(found, limit, (tag) => tag);
    return { tags, next_cursor };
  }

  private async one(call: Call, selection: Exclude<Selection, Many>): Promise<Resource> {
    if (selection.is === 'one') return this.changes.get(call, selection.namespace, selection.publicId);
    const [resource] = await this.resources.byIds(call.caller.tenant, [selection.id]);
    if (!resource) throw resourceNotFound(selection.id);
    return resource;
  }

  /** The newest come first, and with a prefix they come by public id. */
  private async list(call: Call, selection: Many): Promise<Json> {
    const { tenant } = call.caller;
    const unused = Object.fromEntries(Object.entries(call.params).filter(([key]) => !selection.keys.includes(key)));
    const { public_ids: publicIds, prefix, direction, start_at: start, fields, ...params } = read(listSchema, unused);
    const extras = {
      tags: params.tags ?? fields?.includes('tags'),
      context: params.context ?? fields?.includes('context'),
    };
    const shown = (resources: Resource[]): Json[] =>
      resources.map((resource) =>
        withFields(
          { ...this.answers.of(call, resource, extras), ...(fields && { imported: resource.imported }) },
          fields,
        ),
      );
    if (publicIds && !selection.namespace) throw new BadInput('public_ids needs a type, such as upload');
    if (publicIds && selection.namespace)
      return { resources: shown(await this.resources.byPublicIds(tenant, selection.namespace, publicIds)) };

    const limit = selection.keys.includes('asset_ids') ? 100 : params.max_results;
    const sort = direction === 'asc' || direction === '1' ? 'added-asc' : 'added-desc';
    const key = keyIn(params.next_cursor);
    const after = (): Sql => (prefix ? sql`asset.path > ${key}` : afterCursor(key, sort));
    const since =
      start === undefined
        ? sql`true`
        : sql`${columns.createdAt} ${sort === 'added-asc' ? sql`>=` : sql`<=`} ${start}::float8`;
    const where = sql`${whereOf(selection, prefix)} AND ${since} AND ${key ? after() : sql`true`}`;
    const order = sql`ORDER BY ${prefix ? sql`asset.path` : orderBy(sort)} LIMIT ${limit + 1}`;
    const found = await this.resources.list<{ sortKey: string }>(
      tenant,
      where,
      order,
      sql`, ${sortKey(sort)} AS sort_key`,
    );
    const page = pageOf(found, limit, (last) => (prefix ? last.path : encodeCursor(sort, last.sortKey, last.id)));
    return { resources: shown(page.items), next_cursor: page.next_cursor };
  }
}

const whereOf = ({ where }: Many, prefix?: string): Sql =>
  prefix ? sql`${where} AND ${columns.hasPrefix(prefix.normalize())}` : where;
