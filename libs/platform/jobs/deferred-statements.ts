import { Injectable } from '@nestjs/common';
import { Database, log, raw, sql } from '#platform';
import { JobRegistry } from './job-registry.js';

/** Runs what migrations have deferred, in order, while the service runs. */
@Injectable()
export class DeferredStatements {
  constructor(
    private readonly database: Database,
    handlers: JobRegistry,
  ) {
    handlers.onSchedule('migrations.deferred', 10, async () => {
      while (await this.runNext());
    });
  }

  private runNext(): Promise<boolean> {
    return this.database.transaction(async (tx) => {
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
        await this.database.rows(raw(`DROP INDEX CONCURRENTLY IF EXISTS ${name}`));
        await this.database.rows(raw(statement.replace('INDEX', 'INDEX CONCURRENTLY')));
      } else await tx.rows(raw(statement));
      await tx.rows(sql`DELETE FROM deferred_statement WHERE id = ${id}`);
      return true;
    });
  }
}
