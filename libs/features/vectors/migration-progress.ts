import { sql, type Database, type Sql } from '#platform';

/** The assets, of every tenant, that have vectors in one model and not in another. */
export const lacking = (from: string, to: string): Sql => sql`
  FROM asset_vector old WHERE model = ${from} AND moment = 0 AND NOT EXISTS (SELECT FROM asset_vector WHERE asset_id = old.asset_id AND model = ${to})`;

export function changeProgress(database: Database, from: string, to: string): Promise<{ done: number; total: number }> {
  return database.one(
    sql`SELECT count(*) AS total, count(*) - (SELECT count(*) ${lacking(from, to)}) AS done FROM asset_vector WHERE model = ${from} AND moment = 0`,
  );
}
