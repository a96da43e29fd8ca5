import { sql, type Database } from '#platform';
import { tenantDirectory } from '#tenants';

/** A spreadsheet would run a cell that begins like a formula. */
export function csvCell(value: string | number): string {
  if (typeof value === 'number') return String(value);
  return `"${value.replace(/^(?=[\s]*[=+\-@＝＋－＠]|[\t\r\n])/, "'").replaceAll('"', '""')}"`;
}

/** A month's usage of every tenant, by end user and type, as CSV. `month` is such as `2030-01`, in UTC. */
export async function monthlyStatement(database: Database, month: string): Promise<string> {
  const rows = await database.rows<Record<string, string | number>>(sql`
    SELECT ${month}::text AS month, org_id, tenant.name, user_id, type, sum(quantity) AS quantity, count(*), (sum(micro_dollars) / 1e6)::float8 AS usd
    FROM usage_entry entry JOIN ${tenantDirectory} ON tenant.id = tenant_id, CAST(${`${month}-01`} AS timestamp) AS first
    WHERE entry.created_at >= first AT TIME ZONE 'UTC' AND entry.created_at < (first + interval '1 month') AT TIME ZONE 'UTC'
    GROUP BY tenant.id, org_id, tenant.name, user_id, type ORDER BY tenant.name, user_id, type`);
  // The mark tells a spreadsheet that the file is in UTF-8.
  return [
    '\ufeffmonth,org_id,tenant,user_id,type,quantity,count,usd',
    ...rows.map((row) => Object.values(row).map(csvCell).join()),
    '',
  ].join('\r\n');
}
