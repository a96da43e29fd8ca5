import { randomBytes } from 'node:crypto';
import { request as httpRequest } from 'node:http';
import { Upload } from 'tus-js-client';
import { sql } from '#platform';
import { request } from '../support/client.js';
import { eventually } from '../support/eventually.js';
import { localServer } from '../support/local-server.js';
import { sharedStack } from '../support/stack.js';

const stack = sharedStack();
const { baseUrl } = stack.connection;
const path = '/v1/upload/resumable';
const megabytes = 1024 ** 2;
let tenant, headers;
beforeEach(async () => {
  tenant = await stack.tenant();
  headers = { authorization: `Bearer ${tenant.connection.apiKey}`, 'tus-resumable': '1.0.0' };
});

const file = (size) => Buffer.concat([Buffer.alloc(64), randomBytes(size)]);
const begin = (length, more = {}) =>
  request(baseUrl + path, {
    method: 'POST',
    headers: { ...headers, 'upload-length': String(length), 'upload-metadata': `name ${btoa('a.bin')}`, ...more },
  });
const locationOf = async (length) => (await begin(length)).headers.get('location');
const patchHeaders = (offset) => ({
  ...headers,
  'content-type': 'application/offset+octet-stream',
  'upload-offset': String(offset),
});
const offsetAt = async (url) => Number((await request(url, { method: 'HEAD', headers })).headers.get('upload-offset'));
const keyOf = (url) => `tus-uploads/${url.split('/').pop()}`;
const tus = (bytes, options) =>
  new Promise<string>((resolve, onError) => {
    const upload = new Upload(bytes, {
      headers: { authorization: headers.authorization },
      metadata: { name: 'film é.bin' },
      onError,
      onSuccess: () => resolve(upload.url),
      ...options,
    });
    upload.start();
  });

async function expectRegistered(s3Key, bytes) {
  const { status, body } = await tenant.post('/v1/assets', { s3Key });
  expect(status).toBe(201);
  const asset = await tenant.settled(body.id);
  expect((await tenant.get(`/v1/assets/${asset.id}/download`)).bytes.equals(bytes)).toBe(true);
  return asset;
}

describe('a resumable upload', () => {
  it('is cut by the death of the API, and resumes to the same bytes', async () => {
    const bytes = file(45 * megabytes);
    const port = Number(
      new URL((await localServer(() => undefined).then((server) => (server.close(), server))).url).port,
    );
    const start = () => stack.replica('api', { SAFELIGHT_BASE_URL: `http://127.0.0.1:${port}` }, port);
    let api = await start();
    let url, killed;
    const cut = tus(bytes, {
      endpoint: api.url + path,
      retryDelays: [],
      onAfterResponse: (_, response) => (url ??= response.getHeader('location')),
      onProgress: (sent) => sent > 25 * megabytes && (killed ??= api.stop('SIGKILL')),
    });
    await expect(cut).rejects.toThrow();
    await killed;
    api = await start();
    try {
      expect(await offsetAt(url)).toBeGreaterThanOrEqual(8 * megabytes);
      expect(await offsetAt(url)).toBeLessThan(bytes.length);
      expect((await tenant.post('/v1/assets', { s3Key: keyOf(url) })).status).toBe(403);
      await tus(bytes, { uploadUrl: url });
    } finally {
      await api.stop();
    }
    expect(await expectRegistered(keyOf(url), bytes)).toMatchObject({
      originalName: 'film é.bin',
      metadata: { uploadSource: 'tus' },
    });
    await eventually(async () => expect(await stack.objects.list(keyOf(url))).toEqual([]));
  });

  it.each([
    ['in small chunks', { chunkSize: 1000 }],
    ['with its creation', { uploadDataDuringCreation: true }],
    ['with its length given last', { uploadLengthDeferred: true, chunkSize: 2000 }],
  ])('can be sent %s, and registered by its bare id', async (_, options) => {
    const bytes = file(5000);
    await expectRegistered((await tus(bytes, { endpoint: baseUrl + path, ...options })).split('/').pop(), bytes);
  });

  it.each(['the same', 'another'])('is taken over on %s replica while the old socket hangs', async (which) => {
    const bytes = file(20 * megabytes);
    const url = await locationOf(bytes.length);
    const other = which === 'another' && (await stack.replica('api'));
    const hanging = httpRequest(url, {
      method: 'PATCH',
      headers: { ...patchHeaders(0), 'content-length': bytes.length },
    });
    const ended = new Promise((resolve) =>
      hanging.on('response', (response) => resolve(response.resume())).on('error', resolve),
    );
    hanging.write(bytes.subarray(0, 10 * megabytes));
    await eventually(async () =>
      expect(await stack.query(sql`SELECT FROM staged_part WHERE key = ${keyOf(url)}`)).toHaveLength(1),
    );

    await tus(bytes, { uploadUrl: other ? url.replace(baseUrl, other.url) : url }).finally(() => other && other.stop());
    hanging.end(Buffer.alloc(bytes.length - 10 * megabytes));
    await ended;
    await expectRegistered(keyOf(url), bytes);
  });

  it('is sent anew by a client that remembers it after it was registered, as Uppy does', async () => {
    const [bytes, endpoint] = [file(100), baseUrl + path];
    const first = await tus(bytes, { endpoint });
    const { id } = await expectRegistered(keyOf(first), bytes);
    await tenant.delete(`/v1/assets/${id}?force=true`);
    await expectRegistered(keyOf(await tus(bytes, { endpoint, uploadUrl: first })), bytes);
  });

  it('has a public Location, whatever a proxy sends', async () => {
    const { headers: answer } = await begin(9, { 'x-forwarded-host': 'inner', 'x-forwarded-proto': 'https' });
    expect(answer.get('location')).toMatch(new RegExp(`^${baseUrl}${path}/tus-uploads/[0-9a-f]{32}$`));
    expect((await request(baseUrl + path, { method: 'OPTIONS' })).headers.get('tus-extension')).toContain(
      'termination',
    );
  });

  it('is refused with no name, past the limit, or at a wrong offset', async () => {
    const [nameless, huge] = [
      await begin(9, { 'upload-metadata': `filetype ${btoa('a')}` }),
      await begin(51 * 1024 ** 3),
    ];
    expect([nameless.status, nameless.body.message]).toEqual([400, expect.stringContaining('must include name')]);
    expect([huge.status, huge.bytes.toString()]).toEqual([413, expect.stringContaining('53687091200')]);
    expect(
      (await request(await locationOf(9), { method: 'PATCH', headers: patchHeaders(3), body: 'abc' })).status,
    ).toBe(409);
  });

  it('belongs to its tenant, who can give it up', async () => {
    const url = await tus(file(10), { endpoint: baseUrl + path });
    expect((await (await stack.tenant()).post('/v1/assets', { s3Key: keyOf(url) })).status).toBe(403);
    expect((await request(url, { method: 'DELETE', headers })).status).toBe(204);
    expect([(await request(url, { method: 'HEAD', headers })).status, await stack.objects.list(keyOf(url))]).toEqual([
      404,
      [],
    ]);
  });
});
