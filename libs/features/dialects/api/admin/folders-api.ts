import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { prefixOf } from '#assets';
import { BadInput, Database, NotFound, sql, validate, type Sql, type TenantId } from '#platform';
import type { Call } from '../call.js';
import { count, flag, read } from '../params.js';
import type { Json } from '../resources/answers.js';
import { assetFolder } from '../resources/columns.js';
import { resourcesOf } from '../resources/resource.repository.js';
import { folder } from '../upload/upload-params.js';
import { keyIn, pageOf, pageSchema } from './paging.js';

const listSchema = pageSchema.extend({ max_results: count(500, 500) });

const folderIn = (path: string): string => validate(z.object({ folder }), { folder: path }).folder;
const isWithin = (column: Sql, path: string): Sql => sql`starts_with(${column} || '/', ${prefixOf(path)})`;
const shown = (path: string): Json => ({ name: path.split('/').pop(), path });

/** The Admin API's `folders`. A folder is there while a file is in it, or once it has been created. */
@Injectable()
export class FoldersApi {
  constructor(private readonly database: Database) {}

  async list({ caller, params }: Call, given = ''): Promise<Json> {
    const { max_results: limit, next_cursor: cursor } = read(listSchema, params);
    const parent = folderIn(given);
    const prefix = prefixOf(parent);
    const all = await this.database.column<string>(sql`
      SELECT DISTINCT split_part(substr(path, length(${prefix}) + 1), '/', 1) COLLATE "C" AS name FROM ${within(caller.tenant, parent)} ORDER BY 1`);
    if (parent && all.length === 0) throw notFound(parent);
    const names = all.filter(Boolean);
    const after = Buffer.from(keyIn(cursor));
    const { items, next_cursor = null } = pageOf(
      names.filter((name) => after.compare(Buffer.from(name)) < 0),
      limit,
      (name) => name,
    );
    return { folders: items.map((name) => shown(prefix + name)), next_cursor, total_count: names.length };
  }

  async create({ caller, params }: Call, given: string): Promise<Json> {
    read(z.object({}), params);
    const path = folderIn(given);
    if (!path) throw new BadInput('The folder needs a name');
    await this.database.rows(
      sql`INSERT INTO cloudinary_folder VALUES (${caller.tenant}, ${path}) ON CONFLICT DO NOTHING`,
    );
    return { success: true, ...shown(path) };
  }

  /** One that has lost its last file is gone already, and deleting it is no error. */
  async remove({ caller: { tenant }, params }: Call, given: string): Promise<Json> {
    read(z.object({ skip_backup: flag.optional() }), params);
    const path = folderIn(given);
    if (!path) throw new BadInput('The folder needs a name');
    if (await this.database.exists(sql`SELECT ${resourcesOf(tenant, isWithin(assetFolder, path))} LIMIT 1`))
      throw new BadInput('Folder is not empty');
    const removed = await this.database.column<string>(sql`
      DELETE FROM cloudinary_folder WHERE tenant_id = ${tenant} AND ${isWithin(sql`path`, path)} RETURNING path`);
    return { deleted: [...new Set([...removed, path])] };
  }
}

/** A table of the folder and all that are in it. */
const within = (tenant: TenantId, path: string): Sql => sql`(
  SELECT ${assetFolder} COLLATE "C" AS path ${resourcesOf(tenant, isWithin(assetFolder, path))}
  UNION SELECT path FROM cloudinary_folder WHERE tenant_id = ${tenant} AND ${isWithin(sql`path`, path)}) folder`;

const notFound = (path: string): NotFound => new NotFound(`Can't find folder with path ${path}`);
