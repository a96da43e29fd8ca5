import { hash, randomBytes } from 'node:crypto';
import { connect } from 'node:net';
import { sql } from '#platform';
import { eventually } from '../support/eventually.js';
import { jpeg, pixelBomb, unique } from '../support/pictures.js';
import { sharedStack } from '../support/stack.js';

const stack = sharedStack();
let tenant;
beforeEach(async () => (tenant = await stack.tenant()));

const charges = () => stack.charges(tenant);
const storedKeys = () => stack.storedKeys(tenant);

describe('a multipart upload', () => {
  it('becomes a completed asset with the same bytes', async () => {
    const bytes = await jpeg(120, 80);
    const sent = await tenant.send(bytes, { name: 'a.jpg', tags: ['x', 'y'], metadata: { album: { id: 7 } } });
    const { id } = sent.body;
    expect(sent).toMatchObject({
      status: 201,
      body: { url: `${stack.connection.cdnUrl}/render/${id}`, cost: '$0.0000' },
    });
    expect(await tenant.settled(id)).toMatchObject({
      status: 'completed',
      mimeType: 'image/jpeg',
      size: bytes.length,
      width: 120,
      height: 80,
      fileHash: hash('sha256', bytes),
      tags: ['x', 'y'],
      metadata: { album: { id: 7 }, apiKeyName: 'test key', uploadSource: 'multipart' },
      stages: {
        probe: { status: 'done' },
        proxies: { status: 'done' },
        embed: { status: 'done' },
        index: { status: 'done' },
      },
    });
    expect((await tenant.get(`/v1/assets/${id}/download`)).bytes.equals(bytes)).toBe(true);
  });

  it('streams a file of several parts, charges by the gigabyte, and serves ranges of it', async () => {
    const bytes = Buffer.concat([Buffer.alloc(64), randomBytes(22 * 1024 ** 2)]);
    const { body } = await tenant.send(bytes);
    expect(body.cost).toBe('$0.0011');
    const path = `/v1/assets/${body.id}/download`;
    expect((await tenant.get(path)).bytes.equals(bytes)).toBe(true);
    const part = await tenant.with({ range: 'bytes=9000000-9000009' }).get(path);
    expect([part.status, part.bytes.toString('hex')]).toEqual([206, bytes.toString('hex', 9e6, 9e6 + 10)]);
    expect((await tenant.with({ range: 'bytes=99999999-' }).get(path)).status).toBe(416);
  });

  it('takes fields before and after a lone file of any part name', async () => {
    const form = new FormData();
    form.append('tags', 'one');
    form.append('photo', new Blob([await jpeg()]), 'a.jpg');
    form.append('tags', 'two');
    form.append('metadata', new Blob(['{"a":1}'], { type: 'application/json' }));
    form.append('config', '{"vectorize":false,"auto_tag":false,"auto_summarize":false}');
    const asset = await tenant.settled((await tenant.post('/v1/assets', form)).body.id);
    expect(asset).toMatchObject({
      tags: ['one', 'two'],
      metadata: { a: 1 },
      stages: { embed: { status: 'skipped', reason: 'config.vectorize is false' } },
    });
    expect((await tenant.get(`/v1/assets/${asset.id}/similar`)).body).toMatchObject({
      results: [],
      reason: 'no-embedding',
    });
  });

  it.each(['Café.jpg'.normalize('NFD'), '東京 🗼.jpg', `it's "100%" #1.jpg`, '../../etc/a\\b.jpg'])(
    'keeps the name %s',
    async (name) => {
      const asset = await tenant.upload(await jpeg(), { name, config: { vectorize: false } });
      expect(asset.originalName).toBe(name);
      expect(await tenant.find(name.normalize('NFC').toUpperCase())).toEqual([name]);
      const disposition = (await tenant.get(`/v1/assets/${asset.id}/download`)).headers.get('content-disposition');
      expect(decodeURIComponent(/^attachment;.*filename\*=UTF-8''(\S+)/.exec(disposition)[1])).toBe(name);
    },
  );

  it('makes one asset and one charge of 20 identical uploads at once', async () => {
    const bytes = await jpeg();
    const answers = await Promise.all(Array.from({ length: 20 }, () => tenant.send(bytes)));
    expect(new Set(answers.map(({ body }) => body.id)).size).toBe(1);
    expect(
      answers.filter(({ status, body }) => status === 200 && body.message === 'Asset already exists (Deduplicated)'),
    ).toHaveLength(19);
    await tenant.settled(answers[0].body.id);
    expect(await charges()).toEqual({ ai_analysis: 1, storage_upload: 1 });
    expect((await storedKeys()).filter((key) => key.endsWith('original'))).toHaveLength(1);
  });

  it('is listed newest first, by pages', async () => {
    for (const name of ['a', 'b', 'c']) await tenant.send(name, { name });
    const { body } = await tenant.get('/v1/assets?limit=2&page=2');
    expect(body).toMatchObject({
      data: [{ originalName: 'a' }],
      pagination: { page: 2, limit: 2, total: 3 },
      cost: '$0.0000',
    });
  });
});

describe('a bad upload', () => {
  it.each([
    ['an empty file', '', {}, 400, /empty/],
    ['a file just past the limit', Buffer.alloc(40 * 1024 ** 2 + 1), {}, 413, /limit of 41943040 bytes/],
    ['a file far past the limit', Buffer.alloc(50 * 1024 ** 2), {}, 413, /limit of 41943040 bytes/],
    ['metadata that is not JSON', 'x', { metadata: '{a' }, 400, /^metadata: is not valid JSON/],
    ['metadata with NUL', 'x', { metadata: { a: '\0' } }, 400, /^metadata: .*NUL/],
    ['large metadata', 'x', { metadata: { a: 'x'.repeat(70_000) } }, 400, /^metadata: the limit is 65536 bytes/],
    [
      'too many tags',
      'x',
      { tags: Array.from({ length: 201 }, (_, index) => `t${index}`) },
      400,
      /^tags: the limit is 200/,
    ],
  ])('%s is refused, and leaves nothing', async (_, bytes, fields, status, message) => {
    expect(await tenant.send(bytes, fields)).toMatchObject({
      status,
      body: { message: expect.stringMatching(message), cost: '$0.0000' },
    });
    expect([await storedKeys(), await charges()]).toEqual([[], {}]);
    expect((await tenant.send('fine')).status).toBe(201);
  });

  it.each([
    ['bytes that are no picture', async () => unique(Buffer.alloc(100)), /damaged or of no known format/],
    [
      'a JPEG header before noise',
      async () => Buffer.concat([(await jpeg()).subarray(0, 20), Buffer.alloc(900, 7)]),
      /damaged/,
    ],
    ['a pixel bomb', () => pixelBomb(50_000, 50_000), /50000 × 50000, past the limit of 268 megapixels/],
  ])('%s ends failed, with the reason', async (_, make, reason) => {
    const bytes = await make();
    const asset = await tenant.upload(bytes, { name: 'photo.jpg' });
    expect(asset).toMatchObject({
      status: 'failed',
      stages: { probe: { status: 'failed', reason: expect.stringMatching(reason) }, embed: { status: 'skipped' } },
    });
    expect((await tenant.render(asset)).status).toBe(404);
    expect((await tenant.get(`/v1/assets/${asset.id}/download`)).bytes.equals(bytes)).toBe(true);
    expect(await charges()).toEqual({ storage_upload: 1 });
    expect((await tenant.upload(await jpeg())).status).toBe('completed');
  });

  it('leaves no half asset when its connection drops', async () => {
    const files = () => stack.query(sql`SELECT id FROM stored_file WHERE tenant_id = ${tenant.connection.orgId}`);
    const socket = connect(Number(new URL(stack.connection.baseUrl).port), '127.0.0.1');
    socket.write(
      `POST /v1/assets HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer ${tenant.connection.apiKey}\r\nContent-Length: 30000000\r\n` +
        'Content-Type: multipart/form-data; boundary=b\r\n\r\n--b\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\n',
    );
    await new Promise((written) => socket.write(Buffer.alloc(20e6), written));
    await eventually(async () => expect(await files()).toHaveLength(1));
    socket.destroy();
    await eventually(async () => expect(await files()).toEqual([]));
    expect([await storedKeys(), (await tenant.get('/v1/assets')).body.data]).toEqual([[], []]);
  });

  it('is refused when its form stops in the middle of the file', async () => {
    const body = '--b\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\nhalf of it';
    const answer = await tenant.with({ 'content-type': 'multipart/form-data; boundary=b' }).post('/v1/assets', body);
    expect(answer).toMatchObject({ status: 400, body: { message: expect.stringContaining('cut short') } });
  });
});

describe('the type of a file', () => {
  it('comes from its bytes', async () => {
    expect((await tenant.upload(await jpeg(), { name: 'a.png', type: 'application/pdf' })).mimeType).toBe('image/jpeg');
  });

  it('never lets a page run script on our origin', async () => {
    const asset = await tenant.upload(Buffer.from('<!DOCTYPE html><script>alert(1)</script>'), { name: 'a.jpg' });
    expect(asset).toMatchObject({ status: 'completed', mimeType: 'text/html' });
    for (const { headers } of [
      await tenant.render(asset),
      await tenant.get(`/v1/assets/${asset.id}/download?inline=true`),
    ]) {
      expect(headers.get('content-security-policy')).toMatch(/^sandbox;/);
    }
  });
});
