import { LRUCache } from 'lru-cache';
import { DateTime } from 'luxon';
import { sql, type Sql } from '#platform';

/** No format that gives an instant with no clock is older. */
const firstYear = 1990;

/** When each month begins in a zone. PostgreSQL's zones cannot serve: it lacks some names, and reads the sign of others backwards. */
const monthStarts = new LRUCache<string, DateTime[]>({
  max: 100,
  ttl: 86_400_000,
  memoMethod: (zone) =>
    Array.from({ length: 12 * (DateTime.utc().year + 2 - firstYear) }, (_, months) =>
      DateTime.fromObject({ year: firstYear + Math.floor(months / 12), month: 1 + (months % 12) }, { zone }),
    ),
});

export const isUtc = (zone: string): boolean => /^(etc\/)?(utc|gmt)$/i.test(zone);

/** An asset's month, as `YYYY-MM`: by the camera's clock, or else that of its capture or its upload in the caller's zone. */
export function monthIn(zone: string): Sql {
  const instant = sql`coalesce(asset.capture_date, asset.created_at)`;
  const byClock = sql`left(asset.capture_local_time, 7) COLLATE "default"`;
  if (isUtc(zone)) return sql`coalesce(${byClock}, month_of(${instant}))`;
  const starts = monthStarts.memo(zone);
  const names = starts.slice(0, -1).map((start) => start.toISODate()?.slice(0, 7));
  const inZone = sql`(${names}::text[])[width_bucket(${instant}, ${starts.map((start) => start.toISO())}::timestamptz[])]`;
  return sql`coalesce(${byClock}, ${inZone}, month_of(${instant}))`;
}
