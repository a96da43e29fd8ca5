import { raw, sql, type Sql } from './sql.js';

/**
 * Triggers add a row to a table of running totals for each change, so that no writer waits for another, and the sum is
 * exact in any snapshot. These statements, in one transaction, replace the rows of each changed total with their sum.
 * A total goes when its first amount is zero.
 */
export function mergingTotals(table: string, keys: string[], amounts: string[], indexedKeys = keys): Sql[] {
  const key = keys.join();
  const indexed = indexedKeys.join();
  return [
    sql`SELECT pg_advisory_xact_lock(hashtextextended(${`merging/${table}`}, 0))`,
    raw(`
      WITH parts AS (DELETE FROM ${table} WHERE (${indexed}) IN (SELECT ${indexed} FROM ${table} WHERE NOT merged) RETURNING *)
      INSERT INTO ${table} (${key}, ${amounts.join()}, merged)
      SELECT ${key}, ${amounts.map((amount) => `sum(${amount})`).join()}, true FROM parts
      GROUP BY ${key} HAVING sum(${amounts[0] ?? ''}) <> 0`),
  ];
}

export const mergingRunningTotals = mergingTotals(
  'running_total',
  ['name', 'tenant_id', 'key'],
  ['amount'],
  ['name', 'tenant_id', 'left(key, 200)'],
);

/**
 * Brings running totals to their true values. It adds the difference as one snapshot sees it, so it is exact whatever the
 * triggers add meanwhile, and it locks nothing.
 */
export const recounting = (names: string, truth: string): string => `
  INSERT INTO running_total (name, tenant_id, key, amount)
  SELECT name, tenant_id, key, sum(amount) FROM (
    SELECT name, tenant_id, key, -amount AS amount FROM running_total WHERE name LIKE '${names}' UNION ALL ${truth}) parts
  GROUP BY 1, 2, 3 HAVING sum(amount) <> 0`;

/** A table of the parts of the totals with this name. A total is the sum of the amounts of its tenant and key. */
export const totalsNamed = (name: string): Sql =>
  sql`(SELECT tenant_id, key, amount FROM running_total WHERE name = ${name}) total_part`;
