import { unzipSync } from 'fflate';
import pLimit from 'p-limit';
import { request as rawRequest } from 'undici';
import { sql } from '#platform';
import { eicar } from '../support/clamd.js';
import { refusal, request } from '../support/client.js';
import { eventually, jobSeconds } from '../support/eventually.js';
import { localServer } from '../support/local-server.js';
import { makeMedia, makePdf } from '../support/media.js';
import { decode, lighthouse, solid } from '../support/pictures.js';
import {
  addSource,
  assetAt,
  coloured,
  colourOf,
  mediaOf,
  newBucket,
  noModels,
  sync,
  synced,
  webServer,
} from '../support/sources.js';
import { sharedStack } from '../support/stack.js';
import { probe, transcoded } from '../support/video.js';

const stack = sharedStack();
let tenant, media;
beforeEach(async () => {
  tenant = await stack.tenant();
  media = await mediaOf(tenant);
});

const awkwardNames = [
  'a b.jpg',
  'a+b.jpg',
  '100%.jpg',
  'a%20b.jpg',
  'what?#&=.jpg',
  "(it's)*!~.jpg",
  'cafe\u0301/写真.jpg',
];
const encoded = (path) => path.split('/').map(encodeURIComponent).join('/');
const settledAt = async (path) => tenant.settled((await assetAt(tenant, path)).id);
const storedOriginals = async () => (await stack.storedKeys(tenant)).filter((key) => key.endsWith('/original'));
const download = ({ id }, headers = {}) => tenant.with(headers).get(`/v1/assets/${id}/download`);
const purge = ({ id }, paths?) => tenant.post(`/v1/sources/${id}/purge`, { paths });
const answering =
  (status, headers = {}) =>
  (_, response) =>
    response.writeHead(status, headers).end();

describe('a web server', () => {
  let site, source;
  beforeEach(async () => {
    site = await webServer();
    source = await addSource(tenant, { folder: 'catalog', url: `${site.url}/img` });
  });
  afterEach(() => site.close());

  /** Has a file that is served and ingested. Only a request that asks for a wait begins ingest at once. */
  async function known(name, bytes) {
    site.put(`img/${name}`, bytes);
    await media(`catalog/${name}?w=50&keep=copyright`);
    return settledAt(`catalog/${name}`);
  }

  it('has its pictures served at once, from one download, and then found by meaning, with nothing copied', async () => {
    const bytes = await lighthouse();
    await tenant.patch(`/v1/sources/${source.id}`, { config: { ...noModels, vectorize: true } });
    site.put('img/a/b.jpg', bytes);
    const widths = [40, 80, 120, 160, 200];
    const answers = await Promise.all(widths.map((w) => media(`catalog/a/b.jpg?w=${w}&secret=1`)));
    expect(await Promise.all(answers.map(async ({ bytes }) => (await decode(bytes)).width))).toEqual(widths);
    expect(site.asked).toMatchObject([{ method: 'GET', url: '/img/a/b.jpg' }]);

    const asset = await settledAt('catalog/a/b.jpg');
    expect(asset).toMatchObject({
      status: 'completed',
      sourceId: source.id,
      size: bytes.length,
      stages: { scan: { status: 'done' } },
    });
    expect(site.asked).toHaveLength(2);
    expect(await tenant.find('a lighthouse', { mode: 'ai', filters: { folder: 'catalog/a' } })).toEqual(['b.jpg']);
    expect((await download(asset)).bytes).toEqual(bytes);
    expect((await download(asset, { range: 'bytes=10-19' })).bytes).toEqual(bytes.subarray(10, 20));
    expect(
      Object.values(unzipSync((await tenant.get('/v1/users/system/export')).bytes)).map((file) => file.length),
    ).toContain(bytes.length);
    expect(await storedOriginals()).toEqual([]);
    expect(await stack.charges(tenant)).not.toHaveProperty('storage_upload');
    expect(JSON.stringify((await tenant.get('/v1/account/stats')).body)).not.toContain(String(bytes.length));
  });

  it('has a picture with no metadata sent as it is, and other files once they are checked', async () => {
    const plain = await solid(60, 40).jpeg().toBuffer();
    const pdf = makePdf(['A catalogue']);
    site.put('img/a.jpg', plain);
    site.put('img/a.pdf', pdf);
    site.put('img/virus.txt', eicar);
    site.put('img/broken.jpg', 'no picture');
    expect([(await media('catalog/a.jpg')).bytes, site.asked.length]).toEqual([plain, 1]);
    expect((await media('catalog/a.pdf')).bytes).toEqual(pdf);
    expect((await decode((await media('catalog/a.pdf?w=100')).bytes)).width).toBe(100);
    expect([(await media('catalog/virus.txt')).status, (await media('catalog/broken.jpg?w=50')).status]).toEqual([
      403, 404,
    ]);
    expect((await tenant.get(`/v1/sources/${source.id}`)).body.failures).toMatchObject([
      { path: 'catalog/broken.jpg', reason: expect.stringContaining('damaged') },
      { path: 'catalog/virus.txt', reason: expect.stringContaining('Malware') },
    ]);
  });

  it.each([true, false])('has a video transcoded where it is, if the server takes ranges: %s', async (takesRanges) => {
    site.fault = (call, response) => {
      if (!takesRanges) delete call.headers.range;
      site.serve(call, response);
    };
    const asset = await known('a.mp4', await makeMedia('-f lavfi -i testsrc=s=320x180:d=4', 'mp4'));
    expect(asset).toMatchObject({ status: 'completed', duration: 4 });
    const { video } = await probe((await transcoded(`${asset.pathUrl}?fmt=mp4&w=160`)).bytes);
    expect(video.width).toBe(160);
  });

  it('has a picture wait for moderation, if that is asked for', async () => {
    await tenant.patch(`/v1/sources/${source.id}`, { config: { ...noModels, content_moderation: true } });
    site.put('img/a.jpg', await lighthouse());
    expect([403, 503]).toContain((await media('catalog/a.jpg?w=50')).status);
    expect((await settledAt('catalog/a.jpg')).status).toBe('pending_moderation');
  });

  it('is asked for awkward names exactly', async () => {
    for (const name of awkwardNames) {
      site.put(`img/${name}`, await coloured('red', 40));
      expect([name, (await media(`catalog/${encoded(name.normalize())}?w=20`)).status]).toEqual([name, 200]);
    }
    const { data } = (await tenant.get('/v1/assets?folder=catalog')).body;
    expect(data.map(({ path }) => path).sort()).toEqual(
      awkwardNames.map((name) => `catalog/${name.normalize()}`).sort(),
    );
  });

  it('is never asked for anything outside of its prefix', async () => {
    for (const name of ['secret.jpg', 'img-private/a.jpg', 'img/a.jpg']) site.put(name, await coloured('red', 40));
    const { slug } = (await tenant.get('/v1/account/settings')).body;
    const ways = [
      '../',
      '%2e%2e/',
      '..%2f',
      '..%5c',
      '%252e%252e/',
      '%252e%252e%252f',
      '..;/',
      '%EF%BC%8E%EF%BC%8E/',
      '/',
      'a/../../',
    ];
    for (const way of ways) {
      const { statusCode, body } = await rawRequest(tenant.connection.cdnUrl, {
        path: `/media/${slug}/catalog/${way}secret.jpg`,
      } as never);
      await body.dump();
      expect([way, statusCode]).toEqual([way, 404]);
    }
    expect((await media('catalog-private/a.jpg')).status).toBe(404);
    expect(site.asked).toEqual([]);

    const targets = {
      'out.jpg': '/secret.jpg',
      'beside.jpg': '/img-private/a.jpg',
      'up.jpg': '/img/%252e%252e/secret.jpg',
      'in.jpg': '/img/a.jpg',
    };
    site.fault = (call, response) =>
      (targets[call.url.slice(5)] ? answering(302, { location: targets[call.url.slice(5)] }) : site.serve)(
        call,
        response,
      );
    const statuses = await Array.fromAsync(
      Object.keys(targets),
      async (name) => (await media(`catalog/${name}?w=20`)).status,
    );
    expect(statuses).toEqual([502, 502, 502, 200]);
    expect(site.asked.map(({ url }) => url)).toEqual([...Object.keys(targets), 'a.jpg'].map((name) => `/img/${name}`));
  });

  it('has a missing file remembered briefly, and many of them leave nothing', async () => {
    const statuses = await pLimit(8).map(
      Array(200).keys(),
      async (at) => (await media(`catalog/${at % 100}.jpg?w=50`)).status,
    );
    expect([new Set(statuses), site.asked.length]).toEqual([new Set([404]), 100]);
    for (const fault of [
      answering(403),
      (_, response) => response.setHeader('content-type', 'text/html').end('<html>Home'),
    ]) {
      site.fault = fault;
      expect((await media(`catalog/other-${site.asked.length}.jpg`)).status).toBe(404);
    }
    const tenantId = tenant.connection.orgId;
    expect(
      await stack.query(sql`
      SELECT FROM stored_file WHERE tenant_id = ${tenantId} UNION ALL SELECT FROM job WHERE tenant_id = ${tenantId}
      UNION ALL SELECT FROM source_file WHERE source_id = ${source.id}`),
    ).toEqual([]);

    site.fault = undefined;
    site.put('img/99.jpg', await coloured('red'));
    await purge(source, ['99.jpg']);
    expect(await colourOf(await media('catalog/99.jpg?w=50'))).toBe('red');
  });

  it('has a changed file shown after a purge, or once it is due, or when its original is needed', async () => {
    const asset = await known('a.jpg', await coloured('red'));
    await tenant.patch(`/v1/assets/${asset.id}`, { tags: ['kept'] });
    site.put('img/a.jpg', await coloured('blue'));
    expect(await colourOf(await media('catalog/a.jpg?w=50'))).toBe('red');
    await purge(source, ['catalog/a.jpg']);
    expect(await colourOf(await media('catalog/a.jpg?w=50'))).toBe('blue');
    await tenant.settled(asset.id);

    site.put('img/a.jpg', await coloured('lime'));
    expect(await colourOf(await media('catalog/a.jpg?w=990'))).toBe('lime');
    await tenant.settled(asset.id);

    await tenant.patch(`/v1/sources/${source.id}`, { revalidateSeconds: 0 });
    const answer = await tenant.render(asset, { w: 50 });
    expect([answer.headers.get('cache-control'), site.asked.at(-1).headers]).toMatchObject([
      'public, max-age=0',
      { 'if-none-match': expect.any(String) },
    ]);
    site.put('img/a.jpg', await coloured('red'));
    await eventually(async () => expect(await colourOf(await tenant.render(asset, { w: 50 }))).toBe('red'));
    expect(await tenant.settled(asset.id)).toMatchObject({ version: 4, tags: ['kept'] });
  });

  it('has a file that was only touched keep its version', async () => {
    const bytes = await coloured('red');
    const asset = await known('a.jpg', bytes);
    site.put('img/a.jpg', bytes);
    await purge(source);
    expect((await media('catalog/a.jpg?w=50')).status).toBe(200);
    expect([(await assetAt(tenant, asset.path)).version, (await download(asset)).bytes]).toEqual([1, bytes]);
  });

  it('never has other bytes given out than those that were checked, though it sends no ETag and no length', async () => {
    let bytes = Buffer.alloc(eicar.length, 'a');
    site.fault = (_, response) => response.write(bytes, () => response.end());
    expect((await media('catalog/a.txt')).bytes).toEqual(bytes);
    const asset = await settledAt('catalog/a.txt');
    bytes = Buffer.from(eicar);
    expect(
      await download(asset).then(
        ({ status }) => status,
        () => 'cut off',
      ),
    ).not.toBe(200);
    await eventually(async () =>
      expect((await tenant.get(`/v1/sources/${source.id}`)).body.failures[0].reason).toMatch(/Malware/),
    );
  });

  it.each(['removed', 'forbidden'])('has a file that is %s trashed, and brought back when it returns', async (how) => {
    const bytes = await coloured('red');
    const asset = await known('a.jpg', bytes);
    if (how === 'removed') site.remove('img/a.jpg');
    else site.fault = answering(403);
    await purge(source);
    expect((await media('catalog/a.jpg?w=50')).status).toBe(404);
    expect((await tenant.get(`/v1/assets/${asset.id}`)).body.status).toBe('trashed');
    site.fault = undefined;
    site.put('img/a.jpg', bytes);
    await purge(source);
    expect(await colourOf(await media('catalog/a.jpg?w=50'))).toBe('red');
    expect((await assetAt(tenant, asset.path)).id).toBe(asset.id);
  });

  it('has a file that failed its ingest tried again after a purge', async () => {
    await known('a.jpg', 'cut short');
    site.put('img/a.jpg', await coloured('red'));
    expect((await media('catalog/a.jpg?w=50')).status).toBe(404);
    await purge(source);
    expect(await colourOf(await media('catalog/a.jpg?w=50'))).toBe('red');
  });

  it('has a file of its own as a default, before that has had a request', async () => {
    site.put('img/none.jpg', await coloured('blue'));
    expect(await colourOf(await media('catalog/a.jpg?w=50&default=catalog/none.jpg'))).toBe('blue');
  });

  it('no longer changes an asset that has been given a file by hand', async () => {
    const asset = await known('a.jpg', await coloured('red'));
    expect((await tenant.replace(asset, await coloured('blue'))).body).toMatchObject({ version: 2, sourceId: null });
    site.put('img/a.jpg', await coloured('lime'));
    await purge(source);
    expect(await colourOf(await media('catalog/a.jpg?w=50'))).toBe('blue');
  });

  it('has a file stay down that was lost, restored and then taken down', async () => {
    const asset = await known('a.jpg', await coloured('red'));
    site.fault = answering(404);
    await purge(source);
    await media('catalog/a.jpg?w=50');
    site.fault = undefined;
    await tenant.post(`/v1/assets/${asset.id}/restore`);
    await tenant.delete(`/v1/assets/${asset.id}`);
    await purge(source);
    expect((await media('catalog/a.jpg?w=50')).status).toBe(404);
  });

  it('has nothing trashed for a page that it sends in place of every file, and a copy that fails is named', async () => {
    await known('a.jpg', await coloured('red'));
    site.fault = answering(200, { 'content-type': 'text/html' });
    await purge(source);
    expect(await colourOf(await media('catalog/a.jpg?w=60'))).toBe('red');
    await stack.idle(tenant);
    const copy = async () => {
      await tenant.patch(`/v1/sources/${source.id}`, { mode: 'copy' });
      await stack.idle(tenant);
      return (await tenant.get(`/v1/sources/${source.id}`)).body;
    };
    expect(await copy()).toMatchObject({
      pendingCount: 1,
      failures: [{ reason: expect.stringContaining('could not be copied') }],
    });
    site.fault = undefined;
    expect(await copy()).toMatchObject({ pendingCount: 0, failures: [] });
  });

  it('has a file that was taken down stay down', async () => {
    const asset = await known('a.jpg', await coloured('red'));
    for (const force of [false, true]) {
      await tenant.delete(`/v1/assets/${asset.id}?force=${force}`);
      await purge(source);
      expect((await media('catalog/a.jpg?w=50')).status).toBe(404);
    }
    expect(new Set(site.asked.map(({ method }) => method))).toEqual(new Set(['GET']));
  });

  it.each([
    ['down', answering(503)],
    ['cutting its answers off', (call) => call.socket.destroy()],
    ['slow', () => undefined],
  ])('has what we know served while it is %s', async (_, fault) => {
    const asset = await known('a.jpg', await coloured('red'));
    site.fault = fault;
    await purge(source);
    expect(await colourOf(await media('catalog/a.jpg?w=60'))).toBe('red');
    for (const { status, body } of await Promise.all([media('catalog/new.jpg'), download(asset)]))
      expect([status, body.message]).toEqual([503, 'The source of this file is unavailable']);
    expect((await tenant.get('/v1/assets')).body.data).toMatchObject([{ status: 'completed' }]);
  });

  it("holds up no other tenant's renders while it is slow", async () => {
    const other = await stack.tenant();
    const picture = await other.store(await coloured('blue'));
    await known('a.jpg', await coloured('red'));
    // The edge has not fetched these bytes.
    site.put('img/a.jpg', await coloured('lime'));
    await purge(source);
    await media('catalog/a.jpg?w=50');
    site.asked.length = 0;
    site.fault = () => undefined;
    let ended = 0;
    const stuck = Array.from({ length: 30 }, (_, at) =>
      media(`catalog/${at % 2 ? 'a' : at}.jpg?w=${900 + at}`).finally(() => ended++),
    );
    await eventually(() => expect(site.asked.length).toBeGreaterThan(10));
    expect([await colourOf(await other.render(picture, { w: 70 })), ended]).toEqual(['blue', 0]);
    site.fault = answering(404);
    await Promise.all(stuck);
  });

  it("gives an upload of a linked file's bytes a file of its own", async () => {
    const bytes = await coloured('red');
    await known('a.jpg', bytes);
    const uploaded = await tenant.store(bytes);
    site.remove('img/a.jpg');
    expect((await download(uploaded)).bytes).toEqual(bytes);
  });

  it('has its files copied when its mode changes, and those outlive it', async () => {
    const [early, late] = [await coloured('red'), await coloured('blue')];
    const assets = [await known('a.jpg', early)];
    await tenant.patch(`/v1/sources/${source.id}`, { mode: 'copy' });
    assets.push(await known('b.jpg', late));
    await stack.idle(tenant);
    expect([(await storedOriginals()).length, (await stack.charges(tenant)).storage_upload]).toEqual([2, 2]);
    await tenant.delete(`/v1/sources/${source.id}`);
    site.fault = answering(500);
    expect(await Array.fromAsync(assets, async (asset) => (await download(asset)).bytes)).toEqual([early, late]);
  });

  it('can be made private, after which nothing is fetched for an unsigned URL', async () => {
    await known('a.jpg', await coloured('red'));
    await tenant.patch(`/v1/sources/${source.id}`, { public: false });
    site.asked.length = 0;
    expect([(await media('catalog/a.jpg?w=50')).status, (await media('catalog/b.jpg')).status, site.asked]).toEqual([
      403,
      403,
      [],
    ]);
  });
});

describe('a bucket', () => {
  let bucket;
  beforeEach(async () => (bucket = await newBucket(stack)));
  afterEach(() => bucket.close());
  const add = (more = {}, s3 = {}) =>
    addSource(tenant, { folder: 'archive', s3: { ...bucket.s3, prefix: 'photos', ...s3 }, ...more });
  const paths = async (query = '') =>
    (await tenant.get(`/v1/assets?limit=100${query}`)).body.data.map(({ path }) => path).sort();

  it('is listed into private assets, and followed as files are added, changed and removed', async () => {
    for (const key of [...awkwardNames.map((name) => `photos/${name}`), 'photos-private/a.jpg', 'top.jpg'])
      await bucket.put(key, await coloured('red', 40));
    await bucket.put('photos/folder/', Buffer.alloc(0));
    const source = await add();
    expect((await sync(tenant, source)).sync).toMatchObject({
      status: 'completed',
      added: awkwardNames.length,
      changed: 0,
      removed: 0,
      failed: 0,
    });
    expect(await paths()).toEqual(awkwardNames.map((name) => `archive/${name.normalize()}`).sort());
    const asset = await assetAt(tenant, 'archive/a+b.jpg');
    expect([
      (await request(asset.pathUrl)).status,
      await colourOf(await request(await tenant.signed(asset, { w: 20 }))),
    ]).toEqual([403, 'red']);

    const blue = await coloured('blue', 40);
    await bucket.put('photos/a+b.jpg', blue);
    await bucket.put('photos/new.jpg', await coloured('red', 40));
    await bucket.remove('photos/a b.jpg');
    expect((await sync(tenant, source)).sync).toMatchObject({
      status: 'completed',
      added: 1,
      changed: 1,
      removed: 1,
      failed: 0,
    });
    expect([(await download(asset)).bytes, await paths('&status=trashed'), await storedOriginals()]).toEqual([
      blue,
      ['archive/a b.jpg'],
      [],
    ]);

    await tenant.delete(`/v1/assets/${asset.id}?force=true`);
    await bucket.put('photos/a b.jpg', await coloured('lime', 40));
    expect((await sync(tenant, source)).sync).toMatchObject({ added: 1, removed: 0 });
    expect([await assetAt(tenant, 'archive/a+b.jpg'), await paths('&status=trashed')]).toEqual([undefined, []]);

    const before = await bucket.keys();
    await tenant.delete(`/v1/sources/${source.id}`);
    expect([await paths(), await bucket.keys()]).toEqual([[], before]);
    expect(new Set(bucket.asked.map(({ method }) => method))).toEqual(new Set(['GET']));
  });

  it('serves a file at its first request if it is public, and copies in that mode', async () => {
    const source = await add({ public: true, mode: 'copy', syncEverySeconds: 1 });
    await synced(tenant, source);
    await tenant.patch(`/v1/sources/${source.id}`, { syncEverySeconds: null });
    await synced(tenant, source);
    await bucket.put('photos/a.jpg', await coloured('red'));
    expect([await colourOf(await media('archive/a.jpg?w=50')), (await media('archive/b.jpg')).status]).toEqual([
      'red',
      404,
    ]);
    const blue = await coloured('blue');
    const asset = await settledAt('archive/a.jpg');
    await bucket.put('photos/a.jpg', blue);
    await tenant.patch(`/v1/sources/${source.id}`, { syncEverySeconds: 1 });
    await eventually(async () => expect((await download(asset)).bytes).toEqual(blue));
    expect((await tenant.get(`/v1/assets/${asset.id}/versions`)).body.versions).toHaveLength(1);
    await tenant.delete(`/v1/sources/${source.id}`);
  });

  it('has nothing trashed by a listing that is empty, refused or down', async () => {
    await bucket.put('photos/a.jpg', await coloured('red', 40));
    const source = await add();
    await sync(tenant, source);
    await bucket.remove('photos/a.jpg');
    expect((await sync(tenant, source)).sync).toMatchObject({
      status: 'completed',
      removed: 0,
      message: expect.stringContaining('empty'),
    });
    const faults = [
      [answering(503), /answered 503/],
      [(_, response) => response.end('<html>Welcome'), /listing of a bucket/],
    ];
    for (const [fault, message] of faults) {
      bucket.fault = fault;
      expect((await sync(tenant, source)).sync).toMatchObject({
        status: 'failed',
        message: expect.stringMatching(message),
      });
    }
    bucket.fault = undefined;
    await tenant.patch(`/v1/sources/${source.id}`, { s3: { accessKey: 'other', secretKey: 'wrong' } });
    expect((await sync(tenant, source)).sync).toMatchObject({
      status: 'failed',
      message: expect.stringContaining('403 InvalidAccessKeyId'),
    });
    expect(await paths()).toEqual(['archive/a.jpg']);
  });

  it('has each failing file named, and tried again by the next sync', async () => {
    const { bucket: name } = bucket.s3;
    const allow = (Resource) =>
      bucket.client.setBucketPolicy(
        name,
        JSON.stringify({
          Version: '2012-10-17',
          Statement: [
            { Effect: 'Allow', Principal: '*', Action: 's3:ListBucket', Resource: `arn:aws:s3:::${name}` },
            { Effect: 'Allow', Principal: '*', Action: 's3:GetObject', Resource: `arn:aws:s3:::${name}/${Resource}` },
          ],
        }),
      );
    await allow('photos/open*');
    await tenant.store(await coloured('blue', 40), { path: 'archive/open-taken.jpg' });
    for (const key of ['open.jpg', 'open-taken.jpg', 'forbidden.jpg', 'open\\back.jpg'])
      await bucket.put(`photos/${key}`, await coloured('red', 40));
    await bucket.put('photos/open-empty.jpg', Buffer.alloc(0));
    const source = await add({}, { accessKey: undefined, secretKey: undefined });
    const { sync: first, failures } = await sync(tenant, source);
    expect([first.failed, Object.fromEntries(failures.map(({ path, reason }) => [path, reason]))]).toEqual([
      4,
      {
        'archive/forbidden.jpg': 'The source answered 403 AccessDenied',
        'archive/open-empty.jpg': 'The file is empty',
        'archive/open-taken.jpg': 'Another asset has its path',
        'archive/open\\back.jpg': 'Its path must have no backslash or control character',
      },
    ]);

    await allow('*');
    for (const key of ['open-empty.jpg', 'open\\back.jpg']) await bucket.remove(`photos/${key}`);
    expect((await sync(tenant, source)).failures).toMatchObject([{ path: 'archive/open-taken.jpg' }]);
    expect((await settledAt('archive/forbidden.jpg')).status).toBe('completed');
  });

  it('has its ingest wait while it is down', async () => {
    await bucket.put('photos/a.jpg', await coloured('red', 40));
    bucket.fault = (call, response) => (call.url.includes('list-type') ? bucket.serve : answering(500))(call, response);
    const source = await add();
    await tenant.post(`/v1/sources/${source.id}/sync`);
    await eventually(() => expect(bucket.asked.length).toBeGreaterThan(2));
    expect((await tenant.get(`/v1/sources/${source.id}`)).body).toMatchObject({
      pendingCount: 1,
      sync: { status: 'running', failed: 0 },
    });
    bucket.fault = undefined;
    expect((await synced(tenant, source, jobSeconds())).sync).toMatchObject({
      status: 'completed',
      added: 1,
      failed: 0,
    });
  });

  it('has its credentials in no answer, and not in the database', async () => {
    const made = await add();
    const web = await addSource(tenant, { folder: 'web', url: bucket.url.replace('//', '//ann:hunter2@') });
    const seen = [
      made,
      web,
      (await tenant.get('/v1/sources')).body,
      (await tenant.get('/v1/audit')).body,
      await stack.query(sql`SELECT source::text FROM source`),
    ];
    for (const secret of [bucket.s3.secretKey, 'hunter2']) expect(JSON.stringify(seen)).not.toContain(secret);
    await tenant.patch(`/v1/sources/${web.id}`, { url: web.url });
    await media('web/a.jpg');
    expect(bucket.asked[0].headers.authorization).toBe(`Basic ${btoa('ann:hunter2')}`);
  });
});

it('refuses a source at a private address, on this machine, or at a folder that has one', async () => {
  const server = await localServer(answering(200), '127.0.0.2');
  for (const place of [{ url: server.url }, { s3: { url: server.url, bucket: 'theirs' } }])
    expect(await tenant.post('/v1/sources', { folder: 'a', ...place })).toMatchObject(refusal(400, /private address/));
  server.close();
  for (const place of [
    { url: 'file:///tmp' },
    { localFolder: '/tmp' },
    { location: { type: 'local', root: '/tmp' } },
    { s3: { bucket: 'theirs', prefix: 'a/../b' } },
  ])
    expect((await tenant.post('/v1/sources', { folder: 'a', ...place })).status).toBe(400);

  const { slug } = (await tenant.get('/v1/account/settings')).body;
  const loop = { folder: 'a', url: `${tenant.connection.cdnUrl}/media/${slug}/a/a` };
  await addSource(tenant, loop);
  expect((await media('a/b.jpg')).status).toBe(404);
  expect(await tenant.post('/v1/sources', loop)).toMatchObject(refusal(409, /has this folder/));
});
