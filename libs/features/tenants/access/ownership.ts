import { Injectable } from '@nestjs/common';
import { Database, NotFound, sql, type Sql } from '#platform';
import type { Caller } from '../caller.js';

const uuid = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;

interface Kind {
  /** As the route itself says it of an id that names nothing. */
  missing: string;
  form: RegExp;
  /** Those of the ids that are the user's. `theirs` is a condition on `tenant_id` and `user_id`. */
  select: (ids: string[], theirs: Sql, userId: string) => Sql;
}

const inAssets = (column: Sql, theirs: Sql): Sql =>
  sql`EXISTS (SELECT FROM asset WHERE asset.id = ${column} AND ${theirs})`;

/** Whose each kind of thing is. */
const kinds = {
  asset: {
    missing: 'Asset not found',
    form: uuid,
    select: (ids, theirs) => sql`SELECT id FROM asset WHERE id = ANY (${ids}) AND ${theirs}`,
  },
  group: {
    missing: 'Group not found',
    form: uuid,
    select: (ids, theirs) => sql`SELECT id FROM asset_group WHERE id = ANY (${ids}) AND ${theirs}`,
  },
  relationship: {
    missing: 'Relationship not found',
    form: uuid,
    select: (ids, theirs) => sql`
      SELECT id FROM asset_relationship WHERE id = ANY (${ids}) AND ${inAssets(sql`source_asset_id`, theirs)} AND ${inAssets(sql`target_asset_id`, theirs)}`,
  },
  face: {
    missing: 'Face not found',
    form: uuid,
    select: (ids, theirs) =>
      sql`SELECT face_id AS id FROM face WHERE face_id = ANY (${ids}) AND ${inAssets(sql`asset_id`, theirs)}`,
  },
  upload: {
    missing: 'Upload not found',
    form: /^[0-9a-f]{32}$/,
    select: (ids, theirs) =>
      sql`SELECT right(key, 32) AS id FROM staged_upload WHERE key = ANY (${ids.map((id) => `tus-uploads/${id}`)}) AND ${theirs}`,
  },
  job: {
    missing: 'Job not found',
    form: /^\d{1,15}$/,
    select: (ids, theirs, userId) => sql`
      SELECT id::text FROM task WHERE id = ANY (${ids}) AND CASE type WHEN 'generation' THEN subject = ${userId}
        ELSE ${inAssets(sql`(CASE type WHEN 'hls_transcode' THEN subject ELSE result ->> 'assetId' END)::uuid`, theirs)} END`,
  },
} satisfies Record<string, Kind>;

export type KindName = keyof typeof kinds;

/** Keeps a confined caller to one end user's things. Anyone else's is as missing as another tenant's. */
@Injectable()
export class Ownership {
  constructor(private readonly database: Database) {}

  async assert(caller: Caller, kind: KindName, id: string): Promise<void> {
    if ((await this.among(caller, kind, [id])).size === 0) throw new NotFound(kinds[kind].missing);
  }

  /** Those of the ids that the caller may reach. A caller who is not confined is left to the route's own check. */
  async among({ tenant, confinedTo }: Caller, kind: KindName, given: string[]): Promise<Set<string>> {
    if (confinedTo === undefined) return new Set(given);
    const { form, select }: Kind = kinds[kind];
    const ids = given.map((id) => id.toLowerCase()).filter((id) => form.test(id));
    const rows = await this.database.rows<{ id: string }>(
      select(ids, sql`tenant_id = ${tenant} AND user_id = ${confinedTo}`, confinedTo),
    );
    const found = new Set(rows.map(({ id }) => id));
    return new Set(given.filter((id) => found.has(id.toLowerCase())));
  }
}
