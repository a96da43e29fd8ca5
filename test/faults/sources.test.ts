import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { sql } from '#platform';
import { Client, request } from '../support/client.js';
import { eventually } from '../support/eventually.js';
import { lighthouse } from '../support/pictures.js';
import { addSource, assetAt, coloured, colourOf, newBucket, sync, synced } from '../support/sources.js';
import { safelight, Stack } from '../support/stack.js';

const stack = new Stack();
const photos = stack.data.path('../My photos');
const env = {
  SAFELIGHT_ALLOW_PRIVATE_HOSTS: '127.0.0.1',
  SAFELIGHT_CAPTION_MODEL: 'none',
  SAFELIGHT_OCR_MODEL: 'none',
};
const download = async (tenant, path) =>
  (await tenant.get(`/v1/assets/${(await assetAt(tenant, path)).id}/download`)).bytes;
let bucket;
afterAll(async () => {
  bucket?.close();
  await stack.destroy();
});

it('serves and searches a local folder where it is, and follows it after a restart', async () => {
  const coast = await lighthouse();
  mkdirSync(join(photos, '2024'), { recursive: true });
  writeFileSync(join(photos, '2024/coast.png'), coast);
  writeFileSync(join(photos, 'old.jpg'), await coloured('red'));
  const refused = await safelight(['up', '--data', stack.data.root, '--link', join(photos, '..')]);
  expect(refused.stderr).toMatch(/holds Safelight's own data folder/);
  await stack.start({ env, args: ['--link', photos] });
  expect(stack.output).toMatch(/as the folder My photos, with 2 files: 2 added, 0 changed, 0 removed, 0 failed/);

  let tenant = new Client(stack.connection);
  expect((await tenant.find('a lighthouse', { mode: 'ai' }))[0]).toBe('coast.png');
  expect(await download(tenant, 'My photos/2024/coast.png')).toEqual(coast);
  expect((await stack.storedKeys(tenant)).filter((key) => key.endsWith('/original'))).toEqual([]);
  const old = await assetAt(tenant, 'My photos/old.jpg');
  expect([
    (await request(old.pathUrl)).status,
    await colourOf(await request(await tenant.signed(old, { w: 50 }))),
  ]).toEqual([403, 'red']);
  const [source] = (await tenant.get('/v1/sources')).body.sources;
  expect((await tenant.patch(`/v1/sources/${source.id}`, { url: 'https://example.com/' })).status).toBe(400);

  await stack.stop();
  rmSync(join(photos, 'old.jpg'));
  await stack.start({ env, args: ['--link', photos] });
  expect(stack.output).toMatch(/with 1 files: 0 added, 0 changed, 1 removed/);
  tenant = new Client(stack.connection);
  await tenant.delete(`/v1/assets/${(await assetAt(tenant, 'My photos/2024/coast.png')).id}?force=true`);
  await stack.idle(tenant);
  expect(readdirSync(join(photos, '2024'))).toEqual(['coast.png']);
}, 600_000);

it('goes on with a sync whose worker is killed halfway, and trashes nothing for a listing that breaks off', async () => {
  bucket = await newBucket(stack);
  const tenant = await stack.tenant();
  const keys = Array.from({ length: 60 }, (_, at) => `${String(at).padStart(2, '0')}.txt`);
  await pLimit(8).map(keys, (key) => bucket.put(`big/${key}`, Buffer.from(key)));
  const source = await addSource(tenant, { folder: 'big', s3: { ...bucket.s3, prefix: 'big' } });
  // Pages of 20 keep the test short. The signature covers the query, so the bucket is opened to anyone.
  const Resource = [`arn:aws:s3:::${bucket.s3.bucket}`, `arn:aws:s3:::${bucket.s3.bucket}/*`];
  const Statement = [{ Effect: 'Allow', Principal: '*', Action: ['s3:ListBucket', 's3:GetObject'], Resource }];
  await bucket.client.setBucketPolicy(bucket.s3.bucket, JSON.stringify({ Version: '2012-10-17', Statement }));
  let onLaterPage;
  bucket.fault = (call, response) => {
    if (call.url.includes('continuation-token') && onLaterPage?.(response)) return;
    delete call.headers.authorization;
    if (call.url.includes('list-type')) call.url += '&max-keys=20';
    bucket.serve(call, response);
  };

  const worker = stack.pidOf('core');
  onLaterPage = () => {
    onLaterPage = undefined;
    return process.kill(worker, 'SIGKILL');
  };
  await tenant.post(`/v1/sources/${source.id}/sync`);
  expect((await synced(tenant, source, 200)).sync).toMatchObject({
    status: 'completed',
    added: 60,
    removed: 0,
    failed: 0,
  });
  expect(stack.pidOf('core')).not.toBe(worker);
  const assets = () =>
    stack.query(sql`SELECT path FROM asset WHERE source_id = ${source.id} AND trashed_at IS NULL ORDER BY path`);
  expect(await assets()).toEqual(keys.map((key) => ({ path: `big/${key}` })));

  for (const key of [keys[0], keys[30], keys[59]]) await bucket.remove(`big/${key}`);
  onLaterPage = (response) => response.writeHead(500).end();
  expect([(await sync(tenant, source)).sync.status, (await assets()).length]).toEqual(['failed', 60]);
  onLaterPage = undefined;
  expect((await sync(tenant, source)).sync).toMatchObject({ status: 'completed', added: 0, removed: 3 });
  await eventually(async () => expect(await assets()).toHaveLength(57));
}, 600_000);
