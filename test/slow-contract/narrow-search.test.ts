import { randomUUID } from 'node:crypto';
import { MilvusClient } from '@zilliz/milvus2-sdk-node';
import { dot, meanDirection } from '#inference/models';
import { VectorIndex } from '#platform';
import { eventually } from '../support/eventually.js';
import { sharedStack } from '../support/stack.js';

const { settings } = sharedStack();
const [tenant, dimensions] = [randomUUID(), 64];

let seed = 1;
const random = (size) =>
  Float32Array.from(
    { length: dimensions },
    () => size * ((seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647 - 0.5),
  );
const centres = Array.from({ length: 100 }, () => random(1));
const rows = Array.from({ length: 10_000 }, (_, id) => ({
  id,
  assetId: randomUUID(),
  moment: 0,
  vector: meanDirection([centres[Math.floor(id / 100)], random(0.3)]),
}));
const album = rows.filter(({ id }) => id % 200 === 0);
const among = album.map(({ assetId }) => assetId);

/** Of the album's ten nearest to each of some vectors, the share that `search` finds. */
async function recall(search) {
  let found = 0;
  for (const { vector } of rows.filter(({ id }) => id % 1000 === 150)) {
    const nearest = album.toSorted((a, b) => dot(b.vector, vector) - dot(a.vector, vector)).slice(0, 10);
    const ids = await search(vector);
    found += nearest.filter(({ assetId }) => ids.includes(assetId)).length;
  }
  return found / 100;
}

it('finds every hit of a narrow filter, in a collection that already had a graph which loses them', async () => {
  const model = `test_${randomUUID().slice(0, 8)}`;
  const collection_name = `safelight_${model}`;
  const [earlier, later] = [new VectorIndex(settings), new VectorIndex(settings)];
  const milvus = new MilvusClient({
    address: settings.milvusUrl.replace('unix://', 'unix:'),
    token: settings.milvusToken,
    logLevel: 'silent',
    pool: { min: 1, max: 1 },
    channelOptions: { 'grpc.keepalive_time_ms': 300_000, 'grpc.keepalive_permit_without_calls': 0 },
  });
  try {
    // The index that 0.1 made.
    await earlier.add(tenant, model, rows.slice(0, 1));
    await milvus.releaseCollection({ collection_name });
    await milvus.dropIndex({ collection_name, field_name: 'vector' });
    await milvus.createIndex({ collection_name, field_name: 'vector', index_type: 'AUTOINDEX', metric_type: 'IP' });
    await milvus.loadCollection({ collection_name });
    for (let start = 1; start < rows.length; start += 2000)
      await earlier.add(tenant, model, rows.slice(start, start + 2000));
    await earlier.flush(model);

    const through = (index) => async (vector) =>
      (await index.search(tenant, model, vector, { limit: 10, among })).map(({ assetId }) => assetId);
    await eventually(async () => expect(await recall(through(earlier))).toBeLessThan(0.9));
    expect(await recall(through(later))).toBe(1);
    expect(await later.size(model)).toBe(rows.length);
  } finally {
    await later.drop(model);
    await Promise.all([earlier.close(), later.close(), milvus.closeConnection()]);
  }
});
