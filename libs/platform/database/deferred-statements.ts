import { log } from '../logs/log.js';
import type { Database } from './database.js';
import { raw, sql } from './sql.js';

/** Runs what migrations have deferred, in order, while the service runs. */
export async function runDeferredStatements(database: Database): Promise<void> {
  while (await runNext(database)) continue;
}

function runNext(database: Database): Promise<boolean> {
  return database.transaction(async (tx) => {
    const next = await tx.row<{ id: number; name: string; statement: string }>(
      sql`SELECT * FROM deferred_statement WHERE id = (SELECT min(id) FROM deferred_statement) FOR UPDATE SKIP LOCKED`,
    );
    if (!next) return false;
    const { id, name, statement } = next;
    log.info(`Completing the upgrade: ${name}`);
    // A concurrent build waits for every older snapshot, and the query above holds its own until the next one.
    await tx.rows(raw('SELECT 1'));
    if (statement.startsWith('CREATE INDEX ')) {
      // A build that was cut short leaves an index that is not valid.
      await database.rows(raw(`DROP INDEX CONCURRENTLY IF EXISTS ${name}`));
      await database.rows(raw(statement.replace('INDEX', 'INDEX CONCURRENTLY')));
    } else await tx.rows(raw(statement));
    await tx.rows(sql`DELETE FROM deferred_statement WHERE id = ${id}`);
    return true;
  });
}
