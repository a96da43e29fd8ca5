import type { DateTime } from 'luxon';
import { clockOf } from '#exif/types';
import { raw, sql, type Sql } from '#platform';

export interface TimeBound {
  /** In the caller's zone. */
  time: DateTime;
  /** How the caller gave it: as the start of a day, as a time with no offset, or as one with an offset. */
  is: 'day' | 'clock' | 'instant';
}

/** The furthest that two zones are apart. */
const maxShift = { hours: 27 };

const between = (column: Sql, from?: DateTime, to?: DateTime): Sql =>
  sql`${column} >= ${from?.toJSDate() ?? '-infinity'} AND ${column} < ${to?.toJSDate() ?? 'infinity'}`;

export const addedBetween = (from?: TimeBound, to?: TimeBound): Sql =>
  sql`(${between(sql`asset.created_at`, from?.time, to?.time)})`;

/** A day is the camera's own, wherever the caller is. So is a time, where the camera's zone is not known. */
function compared(operator: '>=' | '<', bound?: TimeBound): Sql {
  if (!bound) return sql`true`;
  const byInstant = sql`asset.capture_date ${raw(operator)} ${bound.time.toJSDate()}`;
  if (bound.is === 'instant' || bound.time.year > 9999) return byInstant;
  // A clock's reading has whole seconds, so the bound is rounded up to one.
  const byClock = sql`asset.capture_local_time ${raw(operator)} ${clockOf(bound.time.plus(999))}`;
  const applies = bound.is === 'day' ? sql`true` : sql`asset.capture_offset IS NULL`;
  return sql`coalesce(CASE WHEN ${applies} THEN ${byClock} END, ${byInstant})`;
}

export function capturedBetween(from?: TimeBound, to?: TimeBound): Sql {
  // This part has an index.
  const roughly = between(
    sql`coalesce(asset.capture_date, asset.created_at)`,
    from?.time.minus(maxShift),
    to?.time.plus(maxShift),
  );
  return sql`(asset.capture_date IS NOT NULL AND ${roughly} AND ${compared('>=', from)} AND ${compared('<', to)})`;
}
