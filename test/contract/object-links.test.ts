import { hash, randomBytes } from 'node:crypto';
import { Readable } from 'node:stream';
import { sql } from '#platform';
import { Client, request } from '../support/client.js';
import { jpeg } from '../support/pictures.js';
import { sharedLimits, sharedStack } from '../support/stack.js';

const stack = sharedStack();
let tenant;
beforeEach(async () => (tenant = await stack.tenant()));

const uploadLink = async (client = tenant) =>
  (await client.get('/v1/assets/presigned?filename=a.json&contentType=application/json')).body;
const downloadLink = async ({ id }, client = tenant) => (await client.post('/v1/sign', { asset_id: id })).body.url;

describe('with no public address for the store', () => {
  it('serves a file through the API, with ranges, to any origin', async () => {
    const bytes = await jpeg();
    const url = await downloadLink(await tenant.store(bytes, { name: 'été #1.jpg' }));
    expect(new URL(url).origin).toBe(stack.connection.baseUrl);
    const part = await request(url, { headers: { range: 'bytes=2-9' } });
    expect([part.status, part.bytes]).toEqual([206, bytes.subarray(2, 10)]);
    expect(Object.fromEntries(part.headers)).toMatchObject({
      'content-type': 'image/jpeg',
      'content-disposition': expect.stringMatching(/^inline.*%C3%A9t%C3%A9%20%231.jpg/),
      'access-control-allow-origin': '*',
    });
    expect((await request(url, { method: 'HEAD' })).headers.get('content-length')).toBe(String(bytes.length));
  });

  it('takes an upload as it is sent, with the content type that was signed, from any origin', async () => {
    const { url, headers } = await uploadLink();
    const preflight = await request(url, { method: 'OPTIONS', headers: { 'access-control-request-method': 'PUT' } });
    expect([preflight.status, preflight.headers.get('access-control-allow-methods')]).toEqual([
      204,
      expect.stringContaining('PUT'),
    ]);
    const body = Buffer.from(`{ not JSON ${randomBytes(1.5e6).toString('hex')}`);
    expect((await request(url, { method: 'PUT', headers: { 'content-type': 'text/html' }, body })).status).toBe(403);
    expect((await request(url, { method: 'PUT', headers, body })).status).toBe(200);
    const created = await tenant.post('/v1/assets', {
      s3Key: new URL(url).pathname,
      config: { vectorize: false, auto_summarize: false },
    });
    await tenant.settled(created.body.id);
    expect((await tenant.get(`/v1/assets/${created.body.id}`)).body.fileHash).toBe(hash('sha256', body));
  });

  it('refuses an upload past the limit, declared or not, and keeps none of it', async () => {
    const { url, key, headers } = await uploadLink();
    const body = Buffer.alloc(Number(sharedLimits.SAFELIGHT_MAX_UPLOAD_BYTES) + 1);
    for (const init of [{ body }, { body: Readable.from([body]), duplex: 'half' }])
      expect(await request(url, { method: 'PUT', headers, ...init })).toMatchObject({
        status: 413,
        body: { message: expect.stringContaining('limit of') },
      });
    expect(await stack.objects.stat(key)).toBeUndefined();
  });

  it('grants only the method, object, time and type that were signed', async () => {
    const [url, other] = [
      await downloadLink(await tenant.store(await jpeg())),
      await downloadLink(await tenant.store(await jpeg())),
    ];
    const refused = await Promise.all([
      request(url, { method: 'PUT', body: 'x' }),
      request((await uploadLink()).url),
      request(`${other.split('?')[0]}?${url.split('?')[1]}`),
      request(url.replace('exp=', 'exp=9')),
      request(url.replace(/asset=[^&]+/, other.match(/asset=[^&]+/)[0])),
      request(url.replace('image%2Fjpeg', 'text%2Fhtml')),
      request(`${url}&type=text/html`),
      request(url.split('?')[0]),
    ]);
    expect(refused.map(({ status }) => status)).toEqual(Array(8).fill(403));
  });
});

it.each([
  ['trashed', 404, ({ id }) => tenant.delete(`/v1/assets/${id}`)],
  ['blocked', 403, ({ id }) => stack.query(sql`UPDATE asset SET status = 'rejected' WHERE id = ${id}`)],
  ['replaced', 404, async (asset) => tenant.replace(asset, await jpeg())],
])('ends a link when its asset is %s, though another asset still has the file', async (_, status, takeDown) => {
  const bytes = await jpeg();
  const [asset, twin] = [await tenant.store(bytes), await tenant.store(bytes, { deduplicate: false })];
  const links = [await downloadLink(asset), await downloadLink(twin)];
  await takeDown(asset);
  expect([(await request(links[0])).status, (await request(links[1])).status]).toEqual([status, 200]);
});

it("gives the store's own URL for an upload where it has a public address, and never for a download", async () => {
  const replica = await stack.replica('api', { SAFELIGHT_S3_PUBLIC_URL: stack.settings.s3Url });
  try {
    const client = new Client({ ...tenant.connection, baseUrl: replica.url });
    const [{ url, headers }, body] = [await uploadLink(client), await jpeg()];
    expect((await request(url, { method: 'PUT', headers: { 'content-type': 'text/html' }, body })).status).toBe(403);
    expect((await request(url, { method: 'PUT', headers, body })).status).toBe(200);
    const { body: asset } = await client.post('/v1/assets', {
      s3Key: new URL(url).pathname.slice(1),
      config: { vectorize: false, auto_tag: false, auto_summarize: false },
    });
    const link = await downloadLink(asset, client);
    expect([url, link].map((address) => new URL(address).origin)).toEqual([
      stack.settings.s3Url,
      stack.connection.baseUrl,
    ]);
    expect((await request(link)).bytes).toEqual(body);
  } finally {
    await replica.stop();
  }
});
