import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { Database, PeriodicTask, runDeferredStatements, sql } from '#platform';
import { JobRegistry, type ScheduledTask } from './job-registry.js';

/** Runs periodic work. The schedule is in PostgreSQL, as one in Valkey could be lost with the jobs it must restore. */
@Injectable()
export class Scheduler implements OnApplicationBootstrap, OnModuleDestroy {
  private tasks: PeriodicTask[] = [];

  constructor(
    private readonly database: Database,
    private readonly handlers: JobRegistry,
  ) {
    handlers.onSchedule('migrations.deferred', 10, () => runDeferredStatements(database));
  }

  onApplicationBootstrap(): void {
    this.tasks = this.handlers.scheduled.map(
      (task) => new PeriodicTask(task.name, Math.min(task.everySeconds / 2, 5) * 1000, () => this.runIfDue(task)),
    );
    for (const task of this.tasks) task.start();
  }

  async onModuleDestroy(): Promise<void> {
    await Promise.all(this.tasks.map((task) => task.stop()));
  }

  private async runIfDue({ name, everySeconds, run }: ScheduledTask): Promise<void> {
    const claimed = await this.database.row(sql`
      INSERT INTO chore VALUES (${name}, now())
      ON CONFLICT (name) DO UPDATE SET started_at = now()
      WHERE chore.started_at <= now() - make_interval(secs => ${everySeconds * 0.95}) RETURNING name`);
    if (claimed) await run();
  }
}
