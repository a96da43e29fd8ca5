import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { connect } from 'node:net';
import { sql } from '#platform';
import { Tenants } from '#tenants';
import { Client, refusal, request } from '../support/client.js';
import { eventually } from '../support/eventually.js';
import { localServer } from '../support/local-server.js';
import { jpeg } from '../support/pictures.js';
import { sharedStack } from '../support/stack.js';

const stack = sharedStack();
const megabytes = 1024 ** 2;
const sockets = [];
let api, tenant, ann, ben;
beforeAll(async () => {
  api = await stack.replica('api', {
    SAFELIGHT_MAX_OPEN_REQUESTS: '5',
    SAFELIGHT_UPLOAD_MEMORY_BYTES: String(30 * megabytes),
    SAFELIGHT_UPLOAD_SILENCE_SECONDS: '2',
  });
});
afterAll(() => api.stop());
beforeEach(async () => {
  tenant = new Client({ ...(await stack.tenant()).connection, baseUrl: api.url });
  [ann, ben] = [await tenant.user('ann'), await tenant.user('ben')];
});
afterEach(() => sockets.splice(0).forEach((socket) => socket.destroy()));

function sendAsVisitor(line, headers, body = '') {
  const socket = connect(api.port, '127.0.0.1').on('error', () => undefined);
  socket.write([`${line} HTTP/1.1`, 'Host: api', ...headers, '', body].join('\r\n'));
  sockets.push(socket);
  return socket;
}
const sendRaw = ({ connection }, line, headers, body = '') =>
  sendAsVisitor(line, [`Authorization: Bearer ${connection.apiKey}`, ...headers], body);

const form = ['Content-Type: multipart/form-data; boundary=b', 'Content-Length: 30000000'];
const beginUpload = (client) =>
  sendRaw(
    client,
    'POST /v1/assets',
    form,
    '--b\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\nabc',
  );
function trickle(socket) {
  const drip = setInterval(() => socket.write('x'), 200);
  return socket.on('close', () => clearInterval(drip));
}
const firstAnswer = async (some) => String(await Promise.race(some.map((socket) => once(socket, 'data'))));
const reserved = async () =>
  (
    await stack.query(
      sql`SELECT FROM stored_file WHERE tenant_id = ${tenant.connection.orgId} AND discard_at IS NOT NULL`,
    )
  ).length;

describe('a token that uploads slowly', () => {
  it('has one upload read at a time, holds up no other user, and is alone refused past its bound', async () => {
    await ann.get('/v1/assets');
    const uploads = Array.from({ length: 6 }, () => trickle(beginUpload(ann)));
    expect(await firstAnswer(uploads)).toMatch(/^HTTP\/1.1 429/);
    await eventually(async () => expect(await reserved()).toBe(1));
    const refused = await ann.get('/v1/assets');
    expect(refused).toMatchObject(refusal(429, /5 requests open/));
    expect(refused.headers.get('retry-after')).toBe('1');
    expect(await reserved()).toBe(1);
    expect((await ben.send(randomBytes(megabytes), { config: { vectorize: false } })).status).toBe(201);
    const many = await Promise.all(Array.from({ length: 30 }, () => tenant.get('/v1/assets')));
    expect(new Set(many.map(({ status }) => status))).toEqual(new Set([200]));

    for (const socket of uploads) socket.destroy();
    await eventually(async () => expect(await reserved()).toBe(0));
    expect((await ann.send(randomBytes(megabytes), { config: { vectorize: false } })).status).toBe(201);
  });

  it('gets a 408 once it has gone silent, and leaves nothing behind', async () => {
    const json = sendRaw(ann, 'POST /v1/search', ['Content-Type: application/json', 'Content-Length: 50'], '{');
    const answers = await Promise.all([beginUpload(ann), json].map(async (one) => (await one.toArray()).join('')));
    expect(answers).toEqual(Array(2).fill(expect.stringMatching(/^HTTP\/1.1 408[^]*No more of the body came for 2 s/)));
    await eventually(async () => expect(await reserved()).toBe(0));
  });
});

it('refuses a wrong credential before its body has come', async () => {
  const socket = sendRaw(tenant.as('sk_wrong'), 'POST /v1/search', [
    'Content-Type: application/json',
    'Content-Length: 2000000',
  ]);
  expect(String(await once(socket, 'data'))).toMatch(/^HTTP\/1.1 401/);
});

it('refuses a body of very many values before it checks them', async () => {
  const search = (count) => ann.post('/v1/search', { query: 'x', more: Array(count).fill(0) });
  expect((await search(99_990)).status).toBe(200);
  expect(await search(100_000)).toMatchObject(refusal(413, /100000 JSON values/));
});

it('tells visitors apart by what a trusted proxy says, also those whose presigned URLs name no end user', async () => {
  const { url } = (await tenant.get('/v1/assets/presigned?filename=a.bin&contentType=text/plain')).body;
  const path = url.slice(new URL(url).origin.length);
  const headers = ['X-Forwarded-For: 203.0.113.9', 'Content-Length: 10000000'];
  const puts = Array.from({ length: 6 }, () => trickle(sendAsVisitor(`PUT ${path}`, headers)));
  expect(await firstAnswer(puts)).toMatch(/^HTTP\/1.1 429/);

  const putFrom = async (address) =>
    (
      await request(api.url + path, {
        method: 'PUT',
        headers: { 'x-forwarded-for': address },
        body: randomBytes(100_000),
      })
    ).status;
  expect([await putFrom('203.0.113.9'), await putFrom('203.0.113.10')]).toEqual([429, 200]);
});

it("fetches one user's URL while another's trickling ones fill the tenant's share", async () => {
  const picture = await jpeg();
  let trickling = 0;
  const origin = await localServer(({ url }, response) => {
    if (url === '/photo.jpg') return response.end(picture);
    trickling++;
    const drip = setInterval(() => response.write('x'), 500);
    response.on('close', () => clearInterval(drip)).write('x');
  });
  try {
    const config = { vectorize: false, auto_tag: false, auto_summarize: false };
    for (let index = 0; index < 18; index++)
      await ann.post('/v1/assets', { url: `${origin.url}/${index}.txt`, config });
    await eventually(async () => expect(trickling).toBeGreaterThanOrEqual(16));
    const { body } = await ben.post('/v1/assets', { url: `${origin.url}/photo.jpg`, config });
    expect((await ben.settled(body.id)).status).toBe('completed');
    expect(trickling).toBeLessThan(18);
  } finally {
    const ids = (await ann.get('/v1/assets?limit=100')).body.data.map(({ id }) => id);
    await ann.post('/v1/assets/bulk-delete', { ids, force: true });
    origin.close();
  }
});

it('renders more remote pictures with a remote watermark at once than one party may fetch', async () => {
  const picture = await jpeg();
  const origin = await localServer((_, response) => response.end(picture));
  const render = (index) => {
    const query = new URLSearchParams({
      url: `${origin.url}/${index}.jpg`,
      o: btoa(JSON.stringify([{ type: 'image', remoteUrl: `${origin.url}/logo.jpg` }])),
    });
    return request(`${tenant.connection.cdnUrl}/fetch?${query}`, {
      headers: { authorization: `Bearer ${tenant.connection.apiKey}` },
    });
  };
  const answers = await Promise.all(Array.from({ length: 24 }, (_, index) => render(index))).finally(origin.close);
  expect(answers.map(({ status }) => status)).toEqual(Array(24).fill(200));
});

describe('a token whose cap pays for 10 MB', () => {
  beforeEach(() =>
    stack.withDatabase((database) => new Tenants(database).set(tenant.connection.orgId, { userCap: 500 })),
  );
  const tus = (url, method, headers, body?) =>
    request(url, {
      method,
      body,
      headers: { authorization: `Bearer ${ann.connection.apiKey}`, 'tus-resumable': '1.0.0', ...headers },
    });
  const begin = (length) =>
    tus(`${api.url}/v1/upload/resumable`, 'POST', { ...length, 'upload-metadata': `name ${btoa('a.bin')}` });
  const append = (url, size) =>
    tus(url, 'PATCH', { 'content-type': 'application/offset+octet-stream', 'upload-offset': '0' }, randomBytes(size));

  it('cannot store more in unfinished resumable uploads', async () => {
    expect((await begin({ 'upload-length': String(11 * megabytes) })).status).toBe(402);
    const open = async () => (await begin({ 'upload-defer-length': '1' })).headers.get('location');
    const [first, second] = [await open(), await open()];
    expect([(await append(first, 6 * megabytes)).status, (await append(second, 6 * megabytes)).status]).toEqual([
      204, 402,
    ]);
    await tus(first, 'DELETE', {});
    expect((await append(second, 6 * megabytes)).status).toBe(204);
  });

  it('cannot store more through presigned URLs, and is charged only once for what it registers', async () => {
    const put = async () => {
      const { url, headers, key } = (
        await ann.get('/v1/assets/presigned?filename=a.bin&contentType=application/octet-stream')
      ).body;
      return { key, status: (await request(url, { method: 'PUT', headers, body: randomBytes(6 * megabytes) })).status };
    };
    const [first, second] = [await put(), await put()];
    expect([first.status, second.status]).toEqual([200, 402]);
    const config = { vectorize: false, auto_tag: false, auto_summarize: false };
    const { body } = await ann.post('/v1/assets', { s3Key: first.key, config });
    expect((await ann.settled(body.id)).status).toBe('completed');
  });

  it('is refused a search before its picture is read', async () => {
    const socket = sendRaw(ann, 'POST /v1/search/image', form);
    expect(String(await once(socket, 'data'))).toMatch(/^HTTP\/1.1 402/);
  });
});
