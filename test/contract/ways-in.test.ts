import { hash, randomBytes } from 'node:crypto';
import { sql } from '#platform';
import { quick, refusal, request } from '../support/client.js';
import { eventually } from '../support/eventually.js';
import { localServer } from '../support/local-server.js';
import { jpeg } from '../support/pictures.js';
import { sharedStack } from '../support/stack.js';

const stack = sharedStack();
const files = new Map<string, Buffer>();
let tenant, server;
beforeEach(async () => (tenant = await stack.tenant()));
beforeAll(async () => {
  server = await localServer(({ url }, response) => {
    const pour = () => void (response.destroyed || response.write(Buffer.alloc(1e6), pour));
    if (url === '/loop') response.writeHead(302, { location: url }).end();
    else if (url === '/endless') pour();
    else if (url === '/stalled') response.write('a start');
    else
      response
        .writeHead(
          files.has(url) ? 200 : 404,
          url === '/get?id=1' ? { 'content-disposition': "attachment; filename*=UTF-8''%C3%A9t%C3%A9.jpg" } : {},
        )
        .end(files.get(url));
  });
});
afterAll(() => server.close());

const served = (path, bytes) => files.set(path, bytes) && server.url + path;
const create = async (body, query = '') => {
  const answer = await tenant.post(`/v1/assets${query}`, { config: quick, ...body });
  expect(answer.status).toBe(201);
  return tenant.settled(answer.body.id);
};
const put = async (url, body) =>
  expect((await request(url, { method: 'PUT', headers: { 'content-type': 'image/jpeg' }, body })).status).toBe(200);
const presign = async (client = tenant, filename = 'a.jpg') => {
  const { body } = await client.get(
    `/v1/assets/presigned?filename=${encodeURIComponent(filename)}&contentType=image/jpeg`,
  );
  return { ...body, s3Key: decodeURIComponent(new URL(body.url).pathname.slice(1)) };
};
const sign = async () => (await tenant.post('/v1/upload/sign', { filename: 'a.jpg', contentType: 'image/jpeg' })).body;
const download = async ({ id }) => (await tenant.get(`/v1/assets/${id}/download`)).bytes;
const originals = async () => (await stack.storedKeys(tenant)).filter((key) => key.endsWith('original'));
// Past the shared stack's limit for hashing in the request.
const large = async () => Buffer.concat([await jpeg(), randomBytes(3e6)]);

describe('a URL', () => {
  it('becomes an asset, named by its path or its server', async () => {
    const bytes = await jpeg();
    const asset = await create({ url: served('/photos/blue%20sky.jpg', bytes), tags: ['web'] });
    expect(asset).toMatchObject({
      status: 'completed',
      originalName: 'blue sky.jpg',
      size: bytes.length,
      width: 64,
      fileHash: hash('sha256', bytes),
      tags: ['web'],
    });
    expect(asset.metadata).toEqual({ apiKeyName: 'test key', uploadSource: 'url' });
    expect(await stack.charges(tenant)).toEqual({ storage_upload: 1, ai_analysis: 1 });
    expect((await create({ url: served('/get?id=1', await jpeg()) })).originalName).toBe('été.jpg');
    expect((await create({ url: served('/get?id=1', await jpeg()), originalName: 'mine.jpg' })).originalName).toBe(
      'mine.jpg',
    );
  });

  it.each([
    ['/missing', /answered 404/],
    ['/stalled', /sent nothing for 3 s/],
    ['/endless', /limit of 41943040 bytes/],
    ['/loop', /redirects more than the limit of 5/],
  ])('at %s gives a failed asset that says why, and costs nothing', async (path, reason) => {
    const asset = await create({ url: server.url + path });
    expect(asset).toMatchObject({
      status: 'failed',
      stages: { fetch: { status: 'failed', reason: expect.stringMatching(reason) } },
    });
    expect((await tenant.get(`/v1/assets/${asset.id}/download`)).status).toBe(404);
    expect([await stack.storedKeys(tenant), await stack.charges(tenant)]).toEqual([[], {}]);
  });

  it('that is private is never called', async () => {
    let calls = 0;
    const hidden = await localServer((_, response) => response.end(String(calls++)), '127.0.0.2');
    const asset = await create({ url: hidden.url });
    hidden.close();
    expect([asset.stages.fetch.reason, calls]).toEqual([expect.stringContaining('SAFELIGHT_ALLOW_PRIVATE_HOSTS'), 0]);
  });

  it.each([[{ url: 'ftp://a/b' }], [{ url: 'nonsense' }], [{}], [{ url: 'http://a', s3Key: 'b' }]])(
    'in %j is refused',
    async (body) => {
      expect(await tenant.post('/v1/assets', body)).toMatchObject(refusal(400, /url/));
    },
  );
});

describe('a presigned upload', () => {
  it.each([
    ['small', jpeg],
    ['large', large],
  ])('that is %s is moved out of reach of its URL', async (_, make) => {
    const [bytes, { url, s3Key, key }] = [await make(), await presign(tenant, '東京/100% "x".jpg')];
    expect(await tenant.post('/v1/assets', { s3Key })).toMatchObject(
      refusal(400, /^Upload payload missing in storage$/),
    );
    await put(url, bytes);
    const asset = await create({ s3Key });
    expect(asset).toMatchObject({
      status: 'completed',
      originalName: '東京/100% "x".jpg',
      metadata: { uploadSource: 'presigned' },
    });
    await eventually(async () => expect(await stack.objects.stat(key)).toBeUndefined());
    await put(url, 'something else');
    expect((await download(asset)).equals(bytes)).toBe(true);
  });

  it('is registered only by its tenant, whether or not it is there', async () => {
    const [ann, bob] = [await stack.tenant('personal'), await stack.tenant('personal')];
    for (const [owner, stranger] of [
      [tenant, await stack.tenant()],
      [ann, bob],
    ]) {
      const [{ url, key }, own] = [await presign(owner), await presign(stranger)];
      await put(url, await jpeg());
      for (const s3Key of [
        key,
        `${key}x`,
        `${own.key}/../../../${key}`,
        `files/${tenant.connection.orgId}/a/original`,
        'a'.repeat(32),
      ])
        expect(await stranger.post('/v1/assets', { s3Key })).toMatchObject(
          refusal(403, /^This s3Key is not one of your uploads$/),
        );
      expect((await owner.post('/v1/assets', { s3Key: key, config: quick })).status).toBe(201);
    }
  });
});

describe('a signed upload', () => {
  it.each([
    ['small', jpeg],
    ['large', large],
  ])('that is %s keeps the id of its pending asset', async (_, make) => {
    const { assetId, key, uploadUrl } = await sign();
    await tenant.patch(`/v1/assets/${assetId}`, { tags: ['early'] });
    expect((await tenant.get(`/v1/assets/${assetId}`)).body).toMatchObject({
      status: 'pending_upload',
      size: 0,
      url: null,
    });
    expect([
      (await tenant.render({ id: assetId })).status,
      await tenant.find(''),
      (await tenant.post('/v1/assets', { s3Key: key })).status,
    ]).toEqual([404, [], 400]);
    const bytes = await make();
    await put(uploadUrl, bytes);
    expect(await create({ s3Key: key, tags: ['late'] })).toMatchObject({
      id: assetId,
      status: 'completed',
      size: bytes.length,
      tags: ['early', 'late'],
    });
    expect(await stack.charges(tenant)).toEqual({ storage_upload: 1, ai_analysis: 1 });
  });

  it('is removed with its bytes after a day without activity', async () => {
    const [stale, fresh] = [await sign(), await sign()];
    for (const { uploadUrl } of [stale, fresh]) await put(uploadUrl, 'bytes');
    await stack.query(sql`UPDATE asset SET updated_at = now() - interval '25 hours' WHERE id = ${stale.assetId}`);
    await stack.query(sql`UPDATE staged_upload SET touched_at = now() - interval '25 hours' WHERE key = ${stale.key}`);
    await stack.runScheduled('assets.abandon');
    await eventually(async () =>
      expect((await tenant.get('/v1/assets')).body.data).toMatchObject([{ id: fresh.assetId }]),
    );
    await stack.runScheduled('uploads.sweep');
    await eventually(async () => expect(await stack.objects.stat(stale.key)).toBeUndefined());
    expect(await stack.objects.stat(fresh.key)).toBeDefined();
  });
});

describe('a duplicate', () => {
  const late = {
    'a URL': (bytes) => ({ url: served('/twin', bytes) }),
    'a large object': async (bytes) => presign().then(async ({ url, s3Key }) => (await put(url, bytes), { s3Key })),
    'a pending asset': async (bytes) =>
      sign().then(async ({ uploadUrl, key }) => (await put(uploadUrl, bytes), { s3Key: key })),
  };

  it('that is registered and small answers 200 with the first asset', async () => {
    const [bytes, { url, s3Key }] = [await jpeg(), await presign()];
    const first = await tenant.store(bytes);
    await put(url, bytes);
    expect(await tenant.post('/v1/assets', { s3Key })).toMatchObject({
      status: 200,
      body: { id: first.id, cost: '$0.0000' },
    });
  });

  it.each(Object.keys(late))('that comes as %s shares the file and the analysis, free', async (way) => {
    const bytes = await (way === 'a large object' ? large() : jpeg());
    const first = await tenant.upload(bytes, { tags: ['a'], metadata: { x: 1, y: 1 } });
    const second = await create({ ...(await late[way](bytes)), tags: ['b'], metadata: { y: 2 } });
    expect(second).toMatchObject({
      status: 'completed',
      tags: ['a', 'b'],
      metadata: { x: 1, y: 2 },
      thumbhash: first.thumbhash,
    });
    expect((await tenant.get(`/v1/assets/${first.id}/similar`)).body.results).toMatchObject([{ id: second.id }]);
    expect(await stack.charges(tenant)).toEqual({ storage_upload: 1, ai_analysis: 1 });
    await eventually(async () => expect(await originals()).toHaveLength(1));

    await tenant.delete(`/v1/assets/${first.id}?force=true`);
    await stack.idle(tenant);
    expect((await download(second)).equals(bytes)).toBe(true);
    await tenant.delete(`/v1/assets/${second.id}?force=true`);
    await eventually(async () => expect(await stack.storedKeys(tenant)).toEqual([]));
  });

  it('is stored and charged once when many URLs arrive together', async () => {
    const url = served('/popular', await jpeg());
    const assets = await Promise.all(Array.from({ length: 6 }, () => create({ url })));
    expect(assets.map(({ stages }) => stages.index.status)).toEqual(Array(6).fill('done'));
    await eventually(async () => expect(await originals()).toHaveLength(1));
    expect(await stack.charges(tenant)).toEqual({ storage_upload: 1, ai_analysis: 1 });
  });

  it('of a blocked asset stays blocked', async () => {
    const bytes = await jpeg();
    const again = await tenant.store(bytes);
    await stack.query(sql`UPDATE asset SET status = 'rejected' WHERE id = ${again.id}`);
    expect((await tenant.send(bytes)).body.id).toBe(again.id);
    for (const way of ['a URL', 'a pending asset']) {
      const copy = await create(await late[way](bytes));
      expect([copy.status, (await tenant.render(copy)).status]).toEqual(['rejected', 403]);
    }
  });
});
