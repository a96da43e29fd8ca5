import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { pictureModel } from '#inference/models';
import { sql, VectorIndex } from '#platform';
import { refusal } from '../support/client.js';
import { eventually } from '../support/eventually.js';
import { jpeg } from '../support/pictures.js';
import { sharedStack } from '../support/stack.js';

const stack = sharedStack();
const index = new VectorIndex(stack.settings);
afterAll(() => index.close());
let tenant;
beforeEach(async () => (tenant = await stack.tenant()));

const at = ({ id }, rest = '') => `/v1/assets/${id}${rest}`;
const read = async (asset) => (await tenant.get(at(asset))).body;
const listed = async (query = '') =>
  (await tenant.get(`/v1/assets?${query}`)).body.data.map(({ originalName }) => originalName).join(' ');

/** What the tenant has in each store. */
async function traces() {
  const id = tenant.connection.orgId;
  const model = pictureModel(stack.settings);
  const rows = await stack.query(sql`
    SELECT FROM asset WHERE tenant_id = ${id} UNION ALL SELECT FROM asset_vector WHERE tenant_id = ${id} UNION ALL SELECT FROM stored_file WHERE tenant_id = ${id}
    UNION ALL SELECT FROM stored_render WHERE object_key LIKE ${`files/${id}/%`}`);
  const vectors = await index.search(id, model.name, new Float32Array(model.dimensions).fill(0.01), { limit: 50 });
  return { rows: rows.length, objects: (await stack.storedKeys(tenant)).length, vectors: vectors.length };
}
const nothing = { rows: 0, objects: 0, vectors: 0 };

describe('a patch', () => {
  it('sets the title, merges metadata, and adds and removes tags', async () => {
    const asset = await tenant.store(await jpeg(), { tags: ['a', 'b'], metadata: { keep: 1, drop: 1, swap: 1 } });
    const patch = {
      meta: { title: 'Harbour' },
      metadata: { drop: null, swap: { to: 2 } },
      tags: ['-a', 'c', 'b', '-never'],
      expires_at: '2099-01-01T00:00:00Z',
    };
    expect(await tenant.patch(at(asset), patch)).toMatchObject({ status: 200, body: { id: asset.id } });
    const { metadata, ...changed } = await read(asset);
    expect(changed).toMatchObject({ title: 'Harbour', tags: ['b', 'c'], expires_at: '2099-01-01T00:00:00.000Z' });
    expect(metadata).toEqual({ keep: 1, swap: { to: 2 }, apiKeyName: 'test key', uploadSource: 'multipart' });
    expect(await tenant.find('harbour')).toHaveLength(1);
    await tenant.patch(at(asset), { expires_at: null });
    expect(await read(asset)).toMatchObject({ title: 'Harbour', expires_at: null });
    for (const expires_at of ['2099-01-01T00:00:00+02:00', '2001-01-01T00:00:00Z', 'soon'])
      expect(await tenant.patch(at(asset), { expires_at })).toMatchObject(refusal(400, /^expires_at/));
  });

  it('loses nothing when many arrive together, during ingest', async () => {
    const { body: asset } = await tenant.send(await jpeg());
    const names = Array.from({ length: 30 }, (_, n) => `n${n}`);
    await Promise.all(names.map((name) => tenant.patch(at(asset), { tags: [name], metadata: { [name]: true } })));
    const { tags, metadata } = await tenant.settled(asset.id);
    expect([tags.toSorted(), names.filter((name) => !metadata[name])]).toEqual([names.toSorted(), []]);
  });
});

describe('the trash', () => {
  it('hides an asset until it is restored as it was', async () => {
    const asset = await tenant.upload(await jpeg(), { name: 'a' });
    expect((await tenant.post(at(asset, '/restore'))).status).toBe(404);
    const { body } = await tenant.delete(at(asset));
    expect([body.trashed, (Date.parse(body.purgeAt) - Date.now()) / 864e5]).toEqual([true, expect.closeTo(30, 2)]);
    expect((await tenant.delete(at(asset))).body.purgeAt).toBe(body.purgeAt);
    expect([
      (await read(asset)).status,
      await listed(),
      await listed('status=trashed'),
      await tenant.find('a'),
    ]).toEqual(['trashed', '', 'a', []]);
    expect((await tenant.get(at(asset, '/download'))).status).toBe(404);
    expect((await tenant.post(at(asset, '/restore'))).body).toMatchObject({ id: asset.id, status: 'completed' });
    expect([await listed(), await tenant.find('a'), (await tenant.render(asset)).status]).toEqual(['a', ['a'], 200]);
  });

  it("takes many at once, and skips ids that are unknown or another tenant's", async () => {
    const stranger = await stack.tenant();
    const [a, b, foreign] = [
      await tenant.store(await jpeg()),
      await tenant.store(await jpeg()),
      await stranger.store(await jpeg()),
    ];
    const ids = [a.id, a.id, b.id, foreign.id, randomUUID(), 'nonsense'];
    expect((await tenant.post('/v1/assets/bulk-delete', { ids })).body).toMatchObject({
      deletedCount: 2,
      trashed: true,
    });
    expect((await tenant.post('/v1/assets/bulk-restore', { ids: ids.slice(2) })).body.restoredCount).toBe(1);
    expect((await tenant.post('/v1/assets/bulk-delete', { ids, force: true })).body).toMatchObject({
      deletedCount: 2,
      trashed: false,
      purgeAt: null,
    });
    expect((await stranger.get(at(foreign))).body.status).toBe('completed');
  });

  it('is purged after 30 days, and no sooner', async () => {
    for (const days of [29, 31]) {
      const { id } = await tenant.store(await jpeg(), { name: String(days) });
      await stack.query(sql`UPDATE asset SET trashed_at = now() - make_interval(days => ${days}) WHERE id = ${id}`);
    }
    await stack.runScheduled('trash.purge');
    await eventually(async () => expect(await listed('status=trashed')).toBe('29'));
  });
});

describe('a permanent delete', () => {
  it('leaves no row, vector, original, proxy or render', async () => {
    const asset = await tenant.upload(await jpeg(1000, 600), { config: { render_on_upload: 'w=20' } });
    expect(await traces()).toEqual({ rows: 4, objects: 3, vectors: 1 });
    expect((await tenant.delete(at(asset, '?force=true'))).body).toMatchObject({ trashed: false, purgeAt: null });
    expect((await tenant.get(at(asset))).status).toBe(404);
    await eventually(async () => expect(await traces()).toEqual(nothing));
  });

  it('leaves nothing at whatever moment of ingest it comes', async () => {
    for (let delay = 0; delay < 700; delay += 35) {
      const { body } = await tenant.send(await jpeg(3000, 2000), { config: { render_on_upload: 'w=20' } });
      await sleep(delay);
      await tenant.delete(at(body, '?force=true'));
    }
    await stack.idle(tenant);
    expect(await traces()).toEqual(nothing);
  });

  it('follows expiry', async () => {
    const asset = await tenant.upload(await jpeg());
    await tenant.patch(at(asset), { expires_at: new Date(Date.now() + 1500).toISOString() });
    await sleep(1500);
    expect([(await tenant.get(at(asset))).status, (await tenant.render(asset)).status]).toEqual([404, 404]);
    await eventually(async () => expect(await traces()).toEqual(nothing));
  });
});

it('gives the analysis of many assets, with padded embeddings on request', async () => {
  const [asset, trashed] = [await tenant.upload(await jpeg()), await tenant.store(await jpeg())];
  await tenant.delete(at(trashed));
  const analyse = async (more = {}) =>
    (await tenant.post('/v1/assets/analysis', { ids: [trashed.id, asset.id, 'nonsense'], ...more })).body;
  expect(await analyse()).toMatchObject({
    requested: 3,
    returned: 1,
    assets: [{ id: asset.id, width: 64, embedding: null }],
  });
  const [{ embedding }] = (await analyse({ includeEmbeddings: true })).assets;
  expect([embedding.length, Math.hypot(...embedding), embedding.at(-1)]).toEqual([1024, expect.closeTo(1, 4), 0]);
  expect((await tenant.post('/v1/assets/analysis', { ids: [] })).status).toBe(400);
});

it('checks the store and says nothing of where it is', async () => {
  expect((await tenant.get('/v1/assets/debug/s3')).body).toEqual({
    ok: true,
    latencyMs: expect.any(Number),
    cost: '$0.0000',
  });
});
