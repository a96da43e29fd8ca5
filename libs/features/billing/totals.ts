import { mergingTotals, sql, totalsNamed, type Sql, type TenantId } from '#platform';

const dayMs = 86_400_000;

export const thisMonth = sql`date_trunc('month', now(), 'UTC')`;

export const mergingUsage = mergingTotals(
  'usage_day',
  ['tenant_id', 'user_id', 'day', 'type'],
  ['count', 'quantity', 'micro_dollars', 'anonymous_micro_dollars'],
);

/** Work that has not ended in a week no longer counts against a limit. */
export const expiringHolds = sql`DELETE FROM usage_hold WHERE created_at < now() - interval '7 days'`;

/** What is held for an end user, or with `''` for the whole tenant. */
export const heldFor = (tenant: TenantId, userId: Sql): Sql => sql`coalesce((
  SELECT sum(amount) FROM ${totalsNamed('held')} WHERE tenant_id = ${tenant} AND left(key, 200) = left(${userId}, 200) AND key = ${userId}), 0)`;

/** The same for what counts toward their limits this month, as a table of `micro_dollars`. */
export const usageOfMonth = (tenant: TenantId, userId: Sql): Sql => sql`(
  SELECT micro_dollars - CASE user_id WHEN '' THEN 0 ELSE anonymous_micro_dollars END AS micro_dollars FROM usage_day
  WHERE tenant_id = ${tenant} AND user_id = ${userId} AND day >= (${thisMonth} AT TIME ZONE 'UTC')::date) usage`;

/**
 * A tenant's usage from one time up to another, as a table like `usage_day`. Whole days come from there, and the hours
 * at each end from the entries. Unless `byUser`, the rows' users mean nothing.
 */
export function usageBetween(tenant: TenantId, from: Date, to: Date, byUser: boolean): Sql {
  const first = new Date(Math.min(to.getTime(), Math.ceil(from.getTime() / dayMs) * dayMs));
  const last = new Date(Math.max(first.getTime(), Math.floor(to.getTime() / dayMs) * dayMs));
  const dayOf = (time: Date | Sql): Sql => sql`(${time}::timestamptz AT TIME ZONE 'UTC')::date`;
  const entries = (start: Date, end: Date): Sql => sql`
    SELECT user_id, ${dayOf(sql`created_at`)}, type, quantity, 1, micro_dollars FROM usage_entry
    WHERE tenant_id = ${tenant} AND created_at >= ${start} AND created_at < ${end}`;
  return sql`(
    SELECT user_id, day, type, quantity, count, micro_dollars FROM usage_day
    WHERE tenant_id = ${tenant} AND user_id ${byUser ? sql`>` : sql`=`} '' AND day >= ${dayOf(first)} AND day < ${dayOf(last)}
    UNION ALL ${entries(from, first)} UNION ALL ${entries(last, to)}) usage`;
}
