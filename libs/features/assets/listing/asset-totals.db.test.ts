import { randomUUID } from 'node:crypto';
import { AssetTotals } from '#assets';
import { mergingRunningTotals, sql } from '#platform';
import { Search, searchBodySchema } from '#search';
import { openDatabase } from '../../../../test/support/database.js';
import { insertAssets } from '../../../../test/support/seed.js';
import { AssetUpdateService } from '../lifecycle/asset-update.service.js';
import { Trash } from '../lifecycle/trash.js';
import { AssetQueryService } from './asset-query.service.js';
import { listQuerySchema } from './list-query.js';

const { database, service, newCaller, addAsset } = await openDatabase();
const caller = await newCaller();
const facets = ['faces', 'labels', 'places', 'tags', 'mimeType', 'cameraMake', 'cameraModel', 'months'].map(
  (field) => ({ field, size: 30 }),
);
const list = (query) => service(AssetQueryService).list(caller, listQuerySchema.parse(query));
const search = (body) =>
  service(Search).find(caller, searchBodySchema.parse({ facets, ...body }), { page: 1, limit: 1 });

async function expectTotalsToBeCounts() {
  // A filter that keeps everything has the assets counted one by one.
  const kept = await search({});
  const counted = await search({ excludeAssetIds: [randomUUID()] });
  expect([kept.pagination, kept.facets]).toEqual([counted.pagination, counted.facets]);
  for (const status of ['', 'failed', 'trashed'])
    expect((await list({ status })).pagination.total).toBe((await list({ status, userId: 'system' })).pagination.total);
  const truth = await database.rows(sql`
    SELECT kind, sum(size)::int AS bytes, sum(count)::int AS asset_count
    FROM (SELECT split_part(min(mime_type), '/', 1) AS kind, max(size) AS size, count(*) FROM asset GROUP BY file_id) file GROUP BY 1 ORDER BY 1`);
  expect(await service(AssetTotals).storage(caller.tenant)).toEqual(truth);
}

it('keeps totals, facets and storage exact through every kind of change, merged or not', async () => {
  await insertAssets(database, caller, 0, 400);
  const ids = (await list({ limit: 40 })).data.map(({ id }) => id);
  const { fileId } = await addAsset(caller, { size: 700 });
  await addAsset(caller, { size: 700, fileId, duplicate: true });
  await service(AssetUpdateService).applyToMany(caller, ids.slice(0, 20), { tags: ['new', '-group-3'] });
  await service(Trash).deleteMany(caller, ids.slice(10, 30), false, false);
  await service(Trash).restoreMany(caller, ids.slice(10, 15));
  await service(Trash).deleteMany(caller, ids.slice(25, 35), true, false);
  await database.rows(sql`UPDATE asset SET status = 'rejected' WHERE id = ${ids[0]}`);
  await expectTotalsToBeCounts();

  await database.transaction(async (tx) => {
    for (const statement of mergingRunningTotals) await tx.rows(statement);
  });
  expect(await database.rows(sql`SELECT FROM running_total WHERE NOT merged`)).toEqual([]);
  await expectTotalsToBeCounts();
});
