import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from '#platform';
import { percentile, seconds, withStack } from './measure.js';
import { seedAssets } from '../support/seed.js';

/** The narrow ones match about 50 assets at either size. The others match a fixed share, so their totals must grow. */
const queries = {
  none: '',
  sortCreated: 'sort=created-desc',
  sortName: 'sort=name-asc',
  tag: 'tag=batch-7',
  tagBroad: 'tag=group-3',
  type: 'type=application/pdf',
  typeBroad: 'type=image/',
  search: 'search=harbour',
  albumId: 'albumId=album-7',
  trashed: 'status=trashed',
  status: 'status=failed',
  ingestKeyId: 'ingestKeyId=none',
  metadataField: 'metadataField=shoot.number&metadataValue=7',
  metadata: 'metadata={"albumId":["album-7","album-8"],"rating":3}',
  metadataBroad: 'metadata={"rating":3}',
  anyOf: 'anyOf=[{"metadata":{"albumId":"album-7"}},{"metadata":{"shoot.number":9}}]',
};

/** The first page of each filter at 100,000 assets over that at 10,000, and whether PostgreSQL read the whole table. */
export function run() {
  return withStack(async (stack) => {
    const tenant = await stack.tenant();
    const [figures, ratios]: Record<string, number>[] = [{}, {}];
    const scans = async () => {
      // A connection reports its counts when it ends.
      await stack.query(
        sql`SELECT pg_terminate_backend(pid, 1000) FROM pg_stat_activity WHERE application_name = 'safelight' AND pid <> pg_backend_pid()`,
      );
      await sleep(100);
      return Number(
        (await stack.query(sql`SELECT seq_scan FROM pg_stat_user_tables WHERE relname = 'asset'`))[0].seqScan,
      );
    };
    for (const [from, size] of [
      [0, 10_000],
      [10_000, 100_000],
    ]) {
      await seedAssets(stack, tenant, from, size);
      for (const [name, query] of Object.entries(queries)) {
        const [times, before] = [[], await scans()];
        for (let repeat = 0; repeat < 41; repeat++)
          times.push(
            await seconds(async () =>
              assert.ok((await tenant.get(`/v1/assets?${encodeURI(query)}`)).body.data.length > 0, name),
            ),
          );
        figures[`${name}.msAt${size}`] = 1000 * percentile(times, 0.5);
        if (size === 100_000) figures[`${name}.tableScans`] = (await scans()) - before;
      }
    }
    for (const name of Object.keys(queries))
      ratios[`growth.${name}`] = figures[`${name}.msAt100000`] / figures[`${name}.msAt10000`];
    return { figures, ratios: { growth: Math.max(...Object.values(ratios)), ...ratios } };
  });
}
