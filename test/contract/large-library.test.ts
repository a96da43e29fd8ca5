import { Safelight } from '#client';
import { sql } from '#platform';
import { seedAssets } from '../bench/seed.js';
import { refusal } from '../support/client.js';
import { eventually } from '../support/eventually.js';
import { jpeg } from '../support/pictures.js';
import { sharedStack } from '../support/stack.js';

const stack = sharedStack();
const tenant = await stack.tenant();
await seedAssets(stack, tenant, 0, 400);
const list = async (query, client = tenant) => (await client.get(`/v1/assets?${query}`)).body;
const search = async (body, client = tenant) => (await client.post('/v1/search?limit=100', body)).body;
const idsOf = (assets) => assets.map(({ id }) => id);

describe('a cursor', () => {
  it.each(['added-desc', 'created-asc', 'name-desc', 'title-asc'] as const)(
    'goes through %s as the pages do',
    async (sort) => {
      const pages = await Promise.all(
        [1, 2, 3, 4].map((page) => list(`sort=${sort}&limit=100&page=${page}&fields=title`)),
      );
      const all = await Array.fromAsync(new Safelight(tenant.connection).all({ sort, limit: 67, fields: ['url'] }));
      expect(idsOf(all)).toEqual(idsOf(pages.flatMap(({ data }) => data)));
      expect([all.length, pages[3].pagination.nextCursor]).toEqual([pages[0].pagination.total, null]);
    },
  );

  it('neither repeats nor skips an asset when others come and go', async () => {
    const other = await stack.tenant();
    await seedAssets(stack, other, 10, 14);
    const [{ data: all }, first] = [await list('', other), await list('limit=2', other)];
    await other.delete(`/v1/assets/${first.data[1].id}?force=true`);
    await seedAssets(stack, other, 14, 17);
    const rest = await list(`limit=2&cursor=${first.pagination.nextCursor}`, other);
    expect([idsOf(rest.data), rest.pagination.nextCursor]).toEqual([idsOf(all.slice(2)), null]);
  });

  it('is refused for another order, or if it is made up', async () => {
    const { nextCursor } = (await list('limit=1')).pagination;
    expect(await tenant.get(`/v1/assets?sort=name-asc&cursor=${nextCursor}`)).toMatchObject(
      refusal(400, /sort=added-desc/),
    );
    expect(await tenant.get('/v1/assets?cursor=abc')).toMatchObject(refusal(400, /nextCursor/));
  });
});

it('gives only the fields that are named, with the values that they have in a whole record', async () => {
  const { id } = (await list('limit=1')).data[0];
  const whole = (await tenant.get(`/v1/assets/${id}`)).body;
  delete whole.cost;
  expect((await list('limit=1')).data).toEqual([whole]);
  for (const field of Object.keys(whole))
    expect((await list(`limit=1&fields=${field}`)).data).toEqual([{ id, [field]: whole[field] }]);
  expect((await search({ assetIds: [id], fields: ['url', 'score'] })).results).toEqual([
    { id, url: whole.url, score: 1 },
  ]);
  expect(await tenant.get('/v1/assets?fields=url,colour')).toMatchObject(refusal(400, /fields/));
});

it('sends a page of long documents in pieces, as the same JSON', async () => {
  const other = await stack.tenant();
  await seedAssets(stack, other, 10, 40, { documents: true });
  const { headers, body } = await other.get('/v1/assets?limit=30&unknown=1');
  const last = (await other.get(`/v1/assets/${body.data[29].id}`)).body;
  delete last.cost;
  expect([headers.get('content-length'), body.data[29], last.ai.text.length]).toEqual([null, last, 100_000]);
  expect(body).toMatchObject({
    pagination: { total: 30 },
    cost: '$0.0000',
    warnings: [expect.stringMatching(/unknown/)],
  });
  const { results } = await search({ query: 'epilogue' }, other);
  expect(results.map(({ moments }) => moments[0].page)).toEqual(Array(30).fill(40));
});

it('ranks only the newest matches when asked to, and says so', async () => {
  for (const [query, maxMatches] of [
    ['beach', 20],
    ['harbour', 1],
  ] as const) {
    const [all, newest] = [
      await search({ query, sort: 'added-desc' }),
      await search({ query, sort: 'added-desc', maxMatches }),
    ];
    expect(idsOf(newest.results)).toEqual(idsOf(all.results.slice(0, maxMatches)));
    expect(newest.pagination).toMatchObject({ total: maxMatches, totalIsCapped: true });
  }
  expect((await search({ query: 'harbour', maxMatches: 2 })).pagination).toEqual({ page: 1, limit: 100, total: 2 });
});

it('keeps totals, facets and storage exact through every kind of change, merged or not', async () => {
  const facets = ['faces', 'labels', 'places', 'tags', 'mimeType', 'cameraMake', 'cameraModel', 'months'].map(
    (field) => ({
      field,
      size: 30,
    }),
  );
  async function compare() {
    // A filter that keeps everything has the assets counted one by one.
    const [kept, counted] = [
      await search({ facets }),
      await search({ facets, excludeAssetIds: [crypto.randomUUID()] }),
    ];
    expect([kept.pagination, kept.facets]).toEqual([counted.pagination, counted.facets]);
    for (const status of ['', 'failed', 'trashed'])
      expect((await list(`status=${status}`)).pagination.total).toBe(
        (await list(`status=${status}&userId=system`)).pagination.total,
      );
    const [truth] = await stack.query(sql`
      SELECT sum(size)::int AS bytes, sum(count)::int AS asset_count
      FROM (SELECT max(size) AS size, count(*) FROM asset WHERE tenant_id = ${tenant.connection.orgId} GROUP BY file_id) file`);
    expect((await tenant.get('/v1/account/stats')).body.storage).toMatchObject(truth);
  }
  const ids = idsOf((await list('limit=40')).data);
  const bytes = await jpeg();
  await tenant.store(bytes);
  const { url, key } = (await tenant.get('/v1/assets/presigned?filename=again.jpg&contentType=image/jpeg')).body;
  await fetch(url, { method: 'PUT', body: bytes, headers: { 'content-type': 'image/jpeg' } });
  await tenant.post('/v1/assets', { s3Key: key, originalName: 'again.jpg', config: { vectorize: false } });
  await tenant.post('/v1/assets/bulk-update', { ids: ids.slice(0, 20), tags: ['new', '-group-3'] });
  await tenant.post('/v1/assets/bulk-delete', { ids: ids.slice(10, 30) });
  await tenant.post('/v1/assets/bulk-restore', { ids: ids.slice(10, 15) });
  await tenant.post('/v1/assets/bulk-delete', { ids: ids.slice(25, 35), force: true });
  await stack.query(sql`UPDATE asset SET status = 'rejected' WHERE id = ${ids[0]}`);
  await stack.idle(tenant);
  await compare();
  await eventually(async () =>
    expect(
      await stack.query(sql`SELECT FROM running_total WHERE tenant_id = ${tenant.connection.orgId} AND NOT merged`),
    ).toEqual([]),
  );
  await compare();
});

it('adds up usage between any two times', async () => {
  const other = await stack.tenant();
  await stack.query(sql`
    INSERT INTO usage_entry (tenant_id, user_id, type, quantity, micro_dollars, created_at)
    SELECT ${other.connection.orgId}, 'user' || hour % 2, 'render', 1, 100, timestamptz '2020-03-01Z' + make_interval(hours => hour) FROM generate_series(0, 119) hour`);
  const counts = async (query) => (await other.get(`/v1/usage?${query}`)).body.usage.map(({ count }) => count);
  expect(await counts('')).toEqual([120]);
  expect(await counts('from=2020-03-01T20:00:00Z&to=2020-03-04T03:00:00Z&interval=day')).toEqual([4, 24, 24, 3]);
  expect(await counts('from=2020-03-02T05:00:00Z&to=2020-03-02T08:00:00Z&groupBy=userId')).toEqual([1, 2]);
  expect(await counts('from=2020-03-02&to=2020-03-03&groupBy=userId')).toEqual([24, 24]);
  expect(await counts('from=2020-03-04T05:00:00Z&to=2020-03-01')).toEqual([]);
});

it('spares what is not in the trash when it is told to erase only that', async () => {
  const ids = idsOf((await list('limit=2')).data);
  await tenant.delete(`/v1/assets/${ids[0]}`);
  await tenant.post('/v1/assets/bulk-delete', { ids, force: true, onlyTrashed: true });
  expect(await Promise.all(ids.map(async (id) => (await tenant.get(`/v1/assets/${id}`)).status))).toEqual([404, 200]);
});
