import { z } from 'zod';
import { BadInput, plainText, raw, sql, type Sql } from '#platform';

export const sortNames = [
  'added-desc',
  'added-asc',
  'created-desc',
  'created-asc',
  'name-asc',
  'name-desc',
  'title-asc',
  'title-desc',
] as const;

export type SortName = (typeof sortNames)[number];

/** Each has an index. */
const keys = {
  added: 'asset.created_at',
  created: 'coalesce(asset.capture_date, asset.created_at)',
  name: 'left(fold(asset.original_name), 200)',
  title: "left(fold(coalesce(nullif(btrim(asset.title), ''), asset.original_name)), 200)",
};

const keyOf = (sort: SortName): Sql => raw(keys[sort.split('-')[0] as keyof typeof keys]);
const isByTime = (sort: SortName): boolean => /^(added|created)/.test(sort);

export function orderBy(sort: SortName): Sql {
  const direction = raw(sort.endsWith('desc') ? 'DESC' : 'ASC');
  return sql`${keyOf(sort)} ${direction}, asset.id ${direction}`;
}

/** An asset's key in the order, as text. A time is in microseconds, which a `Date` would round. */
export const sortKey = (sort: SortName): Sql =>
  isByTime(sort) ? sql`(extract(epoch FROM ${keyOf(sort)}) * 1000000)::bigint::text` : keyOf(sort);

export const encodeCursor = (sort: SortName, key: string, id: string): string =>
  Buffer.from(JSON.stringify([sort, key, id])).toString('base64url');

const cursorSchema = z
  .tuple([z.enum(sortNames), plainText, z.guid()])
  .refine(([sort, key]) => !isByTime(sort) || /^(\d{1,18}|-\d{1,17})$/.test(key));

function decodeCursor(cursor: string): z.output<typeof cursorSchema> {
  try {
    return cursorSchema.parse(JSON.parse(Buffer.from(cursor, 'base64url').toString()));
  } catch {
    throw new BadInput('cursor must be the nextCursor of an earlier answer');
  }
}

/** A condition: the asset comes after the one that the cursor was made of, which may have gone since. */
export function afterCursor(cursor: string, sort: SortName): Sql {
  const [madeFor, key, id] = decodeCursor(cursor);
  if (madeFor !== sort) throw new BadInput(`cursor was made for sort=${madeFor}, got sort=${sort}`);
  // In two parts, since PostgreSQL 14 reads no interval of that many microseconds, and a float would round them.
  const time = sql`timestamptz 'epoch' + (${key}::bigint / 3600000000) * interval '1 hour'
    + (${key}::bigint % 3600000000) * interval '1 microsecond'`;
  const value = isByTime(sort) ? time : sql`${key}::text`;
  return sql`(${keyOf(sort)}, asset.id) ${raw(sort.endsWith('desc') ? '<' : '>')} (${value}, ${id}::uuid)`;
}
