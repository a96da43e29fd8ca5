import { setTimeout as sleep } from 'node:timers/promises';
import { sql, VectorIndex } from '#platform';
import { eventually } from '../support/eventually.js';
import { jpeg } from '../support/pictures.js';
import { sharedStack } from '../support/stack.js';
import { holdingsOf, nothing } from '../support/traces.js';

const stack = sharedStack();
const index = new VectorIndex(stack.settings);
afterAll(() => index.close());
let tenant;
beforeEach(async () => (tenant = await stack.tenant()));

const at = ({ id }, rest = '') => `/v1/assets/${id}${rest}`;
const read = async (asset) => (await tenant.get(at(asset))).body;
const listed = async (query = '') =>
  (await tenant.get(`/v1/assets?${query}`)).body.data.map(({ originalName }) => originalName).join(' ');

const traces = () => holdingsOf(stack, index, tenant);

describe('a patch', () => {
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

  it('is purged on a schedule', async () => {
    const { id } = await tenant.store(await jpeg());
    await stack.query(sql`UPDATE asset SET trashed_at = now() - interval '31 days' WHERE id = ${id}`);
    await stack.runScheduled('trash.purge');
    await eventually(async () => expect(await traces()).toEqual(nothing));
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
