// A real worker, but for its jobs, which sleep: two cores could not really run a dozen pods at once.
import { setTimeout as sleep } from 'node:timers/promises';
import { Module } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { ConsumersModule, JobRegistry, JobsModule } from '#jobs';
import { Database, Health, PlatformModule, runProgram, settingsSchema, sql } from '#platform';

@Module({ imports: [JobsModule] })
class SleepingWorker {
  constructor(handlers: JobRegistry, database: Database) {
    const run = async ({ payload: { assetId: id }, commit }) => {
      const { seconds } = await database.one<{ seconds: number }>(
        sql`UPDATE trial SET starts = starts + 1, started_at = now() WHERE id = ${id} RETURNING seconds`,
      );
      await sleep(seconds * 1000);
      await commit((tx) => tx.rows(sql`UPDATE trial SET finished = true WHERE id = ${id}`));
    };
    for (const name of ['stage.photo', 'stage.video'] as const) handlers.onJob(name, { run });
  }
}

await runProgram(settingsSchema, async (settings) => {
  const app = await NestFactory.createApplicationContext({
    module: SleepingWorker,
    imports: [PlatformModule.with(settings), ConsumersModule.of(['hls'], settings)],
  });
  return { health: app.get(Health), close: () => app.close() };
});
