import { Injectable } from '@nestjs/common';
import { Database, log, sql } from '#platform';
import { spareQueue } from '../catalog.js';
import { JobRegistry } from '../job-registry.js';
import { Queues } from '../queues.js';
import { Backlog } from './backlog.js';
import { JobDispatcher, messageId } from './job-dispatcher.js';

const batchSize = 1000;

/** Puts back into the backlog each dispatched job that Valkey has lost, and deletes old records of jobs. */
@Injectable()
export class Sweeper {
  constructor(
    database: Database,
    private readonly backlog: Backlog,
    private readonly queues: Queues,
    private readonly dispatcher: JobDispatcher,
    handlers: JobRegistry,
  ) {
    handlers.onSchedule('jobs.sweep', 5, () => this.sweep());
    handlers.onSchedule('jobs.prune', 3600, async () => {
      await database.rows(sql`DELETE FROM job WHERE failed_at < now() - interval '30 days'`);
      await database.rows(
        sql`DELETE FROM task WHERE status IN ('completed', 'failed') AND created_at < now() - interval '30 days'`,
      );
    });
  }

  /** A job that ends or is dispatched again after it was read here no longer matches, and is left alone. */
  private async sweep(): Promise<void> {
    for (let after: number | undefined = 0; after !== undefined;) {
      const jobs = await this.backlog.dispatchedAfter(after, batchSize);
      const present = await Promise.all(
        jobs.map(({ id, queue, spare }) =>
          this.queues.use(spare ? spareQueue(queue) : queue, (bull) => bull.getJob(messageId(id))),
        ),
      );
      const missing = jobs.filter((_, index) => !present[index]);
      const lost = missing.length > 0 ? await this.backlog.putBack(missing) : 0;
      if (lost > 0) {
        log.warn({ jobs: lost }, 'queueing lost jobs again');
        this.dispatcher.wake();
      }
      after = jobs[batchSize - 1]?.id;
    }
  }
}
