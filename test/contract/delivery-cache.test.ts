import { setTimeout as sleep } from 'node:timers/promises';
import { StoredRenders } from '#delivery/worker';
import { sql } from '#platform';
import { Client, refusal, request } from '../support/client.js';
import { eventually } from '../support/eventually.js';
import { jpeg, noise } from '../support/pictures.js';
import { sharedStack } from '../support/stack.js';

const stack = sharedStack();
let edge, tenant, elsewhere, asset;
beforeAll(async () => {
  // Only workers call the hook. The edge just sends headers that count on it.
  edge = await stack.replica('edge', {
    SAFELIGHT_RENDER_QUEUE_LENGTH: '2',
    SAFELIGHT_PURGE_URL: stack.connection.baseUrl,
  });
});
afterAll(() => edge.stop());
beforeEach(async () => {
  tenant = await stack.tenant();
  elsewhere = new Client({ ...tenant.connection, cdnUrl: edge.url });
  asset = await tenant.store(await jpeg(200, 100));
});

const origin = async (answer) => (await answer).headers.get('x-cache');
const stored = async () => (await stack.storedKeys(tenant)).filter((key) => key.includes('/renders/'));

describe('the cache', () => {
  it('shares one render, and one charge, among equivalent URLs and replicas', async () => {
    expect(await origin(tenant.render(asset, 'w=100&fmt=webp'))).toBe('MISS');
    expect(await origin(tenant.render(asset, 'format=webp&width=50&dpr=2&q=85&bri=0&force=true&utm=1'))).toBe(
      'HIT memory',
    );
    await eventually(async () =>
      expect(
        await stack.query(sql`SELECT FROM stored_render WHERE ready AND object_key LIKE ${`files/${asset.orgId}/%`}`),
      ).toHaveLength(1),
    );
    expect(await origin(elsewhere.render(asset, 'w=100&fmt=webp'))).toBe('HIT store');
    await eventually(async () => expect((await stack.charges(tenant)).render).toBe(1));
  });

  it('does the work once for simultaneous requests', async () => {
    const origins = await Promise.all(Array.from({ length: 30 }, () => origin(tenant.render(asset, 'w=900&fmt=avif'))));
    expect(origins.filter((from) => from === 'MISS')).toHaveLength(1);
  });

  it('answers 304, and tells a CDN how long to keep what', async () => {
    const { headers } = await tenant.render(asset, 'w=10');
    expect(headers.get('cache-control')).toBe('public, max-age=300');
    expect(headers.get('cache-tag').split(',')).toContain(`asset-${asset.id}`);
    for (const client of [tenant, elsewhere]) {
      const again = await client.render(asset, 'w=10', { 'if-none-match': headers.get('etag') });
      expect([again.status, again.bytes.length]).toEqual([304, 0]);
    }
    expect((await elsewhere.render(asset, 'w=10')).headers.get('cache-control')).toBe(
      'public, max-age=300, s-maxage=2592000',
    );
  });

  it('is filled at upload by render_on_upload', async () => {
    const warm = await tenant.store(await jpeg(), { config: { render_on_upload: 'w=30&q=80; w=40&fmt=png' } });
    expect(warm.stages.prewarm.status).toBe('done');
    for (const query of ['q=80&w=30', 'w=40&fmt=png']) expect(await origin(tenant.render(warm, query))).toMatch(/^HIT/);
    expect(await tenant.send(await jpeg(), { config: { render_on_upload: 'w=30; blur=0' } })).toMatchObject(
      refusal(400, /render_on_upload.*blur must/),
    );
  });

  it('drops stored renders by age, and then the least recently used by size', async () => {
    for (const w of [10, 20, 30]) await tenant.render(asset, { w, fmt: 'png' });
    await eventually(async () => expect(await stored()).toHaveLength(3));
    const [old, idle, recent] = await stored();
    const evict = (limits) =>
      stack.withDatabase((database) =>
        new StoredRenders({ ...stack.settings, ...limits }, database, stack.objects).evict(),
      );
    for (const [key, days] of [
      [old, -31],
      [idle, -29],
    ])
      await stack.query(
        sql`UPDATE stored_render SET used_at = now() + make_interval(days => ${days}) WHERE object_key = ${key}`,
      );
    await evict({});
    expect(await stored()).toEqual([idle, recent]);
    // Other suites share the store. Beside two renders of 1 GB, the limit leaves room for all of theirs.
    await stack.query(sql`UPDATE stored_render SET size = 1e9 WHERE object_key = ANY (${[idle, recent]})`);
    await evict({ renderStoreBytes: 1.9e9 });
    expect(await stored()).toEqual([recent]);
  });

  it.each([
    ['trashed', 404, () => tenant.delete(`/v1/assets/${asset.id}`)],
    ['deleted', 404, () => tenant.delete(`/v1/assets/${asset.id}?force=true`)],
    ['made strict', 403, () => tenant.patch(`/v1/assets/${asset.id}`, { requiresSignature: true })],
    ['blocked', 403, () => stack.query(sql`UPDATE asset SET status = 'rejected' WHERE id = ${asset.id}`)],
  ])('serves no variant on any replica once the asset is %s', async (_, status, change) => {
    const statuses = () =>
      Promise.all(
        [tenant, elsewhere].flatMap((client) =>
          ['', 'w=10'].map(async (query) => (await client.render(asset, query)).status),
        ),
      );
    for (let repeat = 0; repeat < 3; repeat++) expect(await statuses()).toEqual([200, 200, 200, 200]);
    await change();
    expect(await statuses()).toEqual([status, status, status, status]);
  });

  it('waits for a notification that is late', async () => {
    const [{ pid }] = await stack.query(
      sql`SELECT pid FROM pg_stat_activity WHERE application_name = 'safelight access_changed' ORDER BY backend_start LIMIT 1`,
    );
    await stack.withDatabase(async (database) => {
      for (let repeat = 0; repeat < 3; repeat++) await tenant.render(asset, 'w=10');
      process.kill(pid, 'SIGSTOP');
      const resumed = sleep(300).then(() => process.kill(pid, 'SIGCONT'));
      await database.rows(sql`UPDATE asset SET trashed_at = now() WHERE id = ${asset.id}`);
      const [{ status }] = await Promise.all([tenant.render(asset, 'w=10'), resumed]);
      expect(status).toBe(404);
    });
  });

  it('stops within a second even if the notification is lost', async () => {
    for (let repeat = 0; repeat < 3; repeat++) await tenant.render(asset, 'w=10');
    await stack.withDatabase((database) =>
      database.transaction(async (tx) => {
        await tx.rows(sql`SET LOCAL session_replication_role = replica`);
        await tx.rows(sql`UPDATE asset SET trashed_at = now() WHERE id = ${asset.id}`);
      }),
    );
    await sleep(1000);
    expect((await tenant.render(asset, 'w=10')).status).toBe(404);
  });
});

it("keeps visitors' renders off a user's cap, and tells a visitor no amount", async () => {
  const seller = await tenant.user('seller');
  const listed = await seller.store(await jpeg());
  const limit = (plan) => tenant.as(stack.connection.adminKey).patch(`/v1/admin/orgs/${tenant.connection.orgId}`, plan);
  await limit({ userCap: 0.0001 });
  await eventually(async () =>
    expect((await request(await seller.signed(listed, { w: Date.now() % 999 }))).status).toBe(402),
  );
  expect((await tenant.render(listed, 'w=10&h=3')).status).toBe(200);
  await limit({ cap: 0.0001 });
  const { body: toVisitor } = await tenant.render(listed, 'w=11&h=3');
  const { body: toSeller } = await tenant.render(listed, 'w=11&h=3', {
    authorization: `Bearer ${seller.connection.apiKey}`,
  });
  expect([toVisitor.message, toSeller.message]).toEqual([
    expect.stringMatching(/^Payment Required\D*$/),
    expect.stringContaining('$0.0001'),
  ]);
});

describe('an overloaded edge', () => {
  it('sheds slow renders with 503, and still serves what is cached', async () => {
    const busy = await tenant.store(await noise(700, 700).jpeg().toBuffer());
    await elsewhere.render(asset, 'w=10');
    const flood = Array.from({ length: 90 }, (_, index) => elsewhere.render(busy, { w: 600 + index, fmt: 'avif' }));
    const shed = await Promise.any(
      flood.map((sent) => sent.then((answer) => (answer.status === 200 ? Promise.reject() : answer))),
    );
    expect([shed.status, shed.headers.get('retry-after')]).toEqual([503, '1']);
    expect(await origin(elsewhere.render(asset, 'w=10'))).toBe('HIT memory');
    expect(new Set((await Promise.all(flood)).map(({ status }) => status))).toEqual(new Set([200, 503]));
  });

  it('limits new renders through unsigned URLs, and no others', async () => {
    for (let w = 1; w <= 100; w++) expect((await tenant.render(asset, { w })).status).toBe(200);
    const refused = await tenant.render(asset, 'w=101');
    expect(refused).toMatchObject(refusal(503, /limit of 100 new renders/));
    expect(Number(refused.headers.get('retry-after'))).toBeGreaterThan(0);
    expect([
      (await tenant.render(asset, 'w=1')).status,
      (await request(await tenant.signed(asset, { w: 101 }))).status,
    ]).toEqual([200, 200]);
  });
});
