import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { raw, sql, type Database } from '#platform';
import type { Client } from '../../support/client.js';
import { programOf, releases } from '../../support/release.js';
import type { Stack } from '../../support/stack.js';
import { jpeg } from '../../support/pictures.js';
import { seconds } from '../measure.js';
import { insertAssets } from '../../support/seed.js';

const batchSize = 10_000;
export const report = (text: string) => console.error(`${new Date().toISOString().slice(11, 19)} ${text}`);

/** Ten usage records for each asset, of three types and 50 end users, over the last 60 days. */
const insertUsage = (database: Database, { connection }: Client, from: number, to: number, total: number) =>
  database.rows(sql`
    INSERT INTO usage_entry (tenant_id, user_id, type, quantity, micro_dollars, created_at)
    SELECT ${connection.orgId}, 'user' || n % 50, (ARRAY['render', 'ai_search', 'storage_upload'])[1 + n % 3], 1, 10, now() - interval '60 days' * (1 - n / ${10 * total}::float8)
    FROM generate_series(${10 * from}::int, ${10 * to - 1}::int) n`);

/** Fills the tables of 0.1, which have no triggers to slow that. Their indexes are built afterwards, which is several times quicker. */
export async function seedOldestFormat(stack: Stack, sizes: number[]) {
  await stack.start({ program: await programOf(releases[0]) });
  const tenants: Client[] = [];
  for (const size of sizes) tenants.push(await stack.tenant('organization', `of-${size}`));
  await stack.withDatabase(async (database) => {
    const indexes = await database.rows<{ indexname: string; indexdef: string }>(sql`
      SELECT indexname, indexdef FROM pg_indexes WHERE tablename IN ('asset', 'usage_entry') AND indexname NOT LIKE '%pkey'`);
    // Paused, as their sweeps would read the whole table while it has no index.
    process.kill(stack.pidOf('core'), 'SIGSTOP');
    await database.rows(raw(`DROP INDEX ${indexes.map(({ indexname }) => indexname).join()}`));
    for (const [at, size] of sizes.entries()) {
      const starts = Array.from({ length: Math.ceil(size / batchSize) }, (_, batch) => batch * batchSize);
      await pLimit(2).map(starts, async (from) => {
        await insertAssets(database, tenants[at].connection, from, Math.min(size, from + batchSize));
        await insertUsage(database, tenants[at], from, Math.min(size, from + batchSize), size);
        if (from % 200_000 === 0) report(`seeded ${from} of ${size}`);
      });
    }
    await pLimit(2).map(indexes, ({ indexdef }) =>
      database.transaction(async (tx) => {
        await tx.rows(sql`SET LOCAL maintenance_work_mem = '512MB'`);
        await tx.rows(raw(indexdef));
      }),
    );
    await database.rows(sql`VACUUM ANALYZE`);
    process.kill(stack.pidOf('core'), 'SIGCONT');
  });
  return tenants;
}

/** Runs `work` while the tenant uploads and renders without pause, and gives the longest wait of each, in seconds. */
export async function longestWaits(tenant: Client, work: () => Promise<unknown>) {
  const asset = await tenant.store(await jpeg());
  const waits = { upload: 0, delivery: 0 };
  let isOver = false;
  const repeat = async (name: string, call: () => Promise<{ status: number }>) => {
    while (!isOver) {
      waits[name] = Math.max(waits[name], await seconds(async () => assert.ok((await call()).status < 300, name)));
      await sleep(250);
    }
  };
  await Promise.all([
    work().finally(() => (isOver = true)),
    repeat('upload', async () => tenant.send(await jpeg(), { config: { vectorize: false } })),
    repeat('delivery', () => tenant.render(asset, 'w=20')),
  ]);
  return waits;
}
