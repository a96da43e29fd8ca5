import { createHmac } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { sql } from '#platform';
import { Client } from '../support/client.js';
import { openStream } from '../support/event-stream.js';
import { eventually } from '../support/eventually.js';
import { localServer } from '../support/local-server.js';
import { jpeg } from '../support/pictures.js';
import { sharedStack } from '../support/stack.js';

const stack = sharedStack();
let tenant, receiver, received, failures;
beforeEach(async () => {
  [tenant, received, failures] = [await stack.tenant(), [], 0];
  const mine = received;
  receiver = await localServer(async (call, response) => {
    const raw = await buffer(call);
    mine.push({ path: call.url, headers: call.headers, raw, ...JSON.parse(raw.toString()) });
    if (call.url !== '/hang') response.writeHead(failures-- > 0 ? 302 : 204, { location: '/elsewhere' }).end();
  });
});
afterEach(async () => {
  await stack.query(sql`DELETE FROM webhook WHERE url LIKE ${`${receiver.url}/%`}`);
  receiver.close();
});

const subscribe = async (path, more = {}, client = tenant) =>
  (await client.post('/v1/webhooks', { url: receiver.url + path, events: ['asset.processed'], ...more })).body;
const arrivals = (count) => eventually(() => (expect(received).toHaveLength(count), received));
const as = (user) => tenant.with({ 'x-external-user-id': user });

describe('a webhook', () => {
  it('gets each of the three payloads, signed', async () => {
    const { secret } = await subscribe('/', { config: { include_embeddings: true } });
    const bytes = await jpeg();
    const asset = await tenant.upload(bytes, { tags: ['a'] });
    await arrivals(1).then(() => tenant.send(bytes));
    const failed = await arrivals(2).then(() => tenant.store(Buffer.from('\0'), { name: 'a.jpg' }));
    const [done, duplicate, failure] = await arrivals(3);
    expect(done).toMatchObject({
      event: 'asset.processed',
      data: {
        assetId: asset.id,
        orgId: asset.orgId,
        status: 'completed',
        width: 64,
        tags: ['a'],
        aiAnalysis: { truncated: false },
        rawExif: {},
      },
    });
    expect([secret.slice(0, 7), done.data.embedding.length]).toEqual(['wh_sec_', 1024]);
    expect(done.headers).toMatchObject({
      'x-service-event': 'asset.processed',
      'x-service-signature': createHmac('sha256', secret).update(done.raw).digest('hex'),
    });
    expect([
      duplicate.data.id,
      ['assetId', 'aiAnalysis', 'rawExif', 'embedding'].filter((key) => key in duplicate.data),
    ]).toEqual([asset.id, []]);
    expect(failure.data).toEqual({ assetId: failed.id, status: 'failed', error: expect.stringContaining('damaged') });
  });

  it('has its text cut as its config says', async () => {
    const asset = await tenant.store(Buffer.from('word '.repeat(3000)));
    await stack.query(sql`UPDATE asset SET ai = ${{ summaryLong: 's'.repeat(900) }} WHERE id = ${asset.id}`);
    const [, { id }] = [await subscribe('/short'), await subscribe('/long')];
    expect(
      (await tenant.patch(`/v1/webhooks/${id}`, { config: { include_text: true }, secret: 'mine' })).body,
    ).toMatchObject({ config: { include_text: true, include_embeddings: false } });
    await tenant.post(`/v1/assets/${asset.id}/analyze`, {
      config: { auto_tag: false, auto_summarize: false, vectorize: false },
    });
    const lengths = (await arrivals(2)).map(({ path, data: { aiAnalysis } }) => [
      path,
      aiAnalysis.summaryLong.length,
      aiAnalysis.text.length,
      aiAnalysis.truncated,
    ]);
    expect(lengths.sort()).toEqual([
      ['/long', 900, 10_000, true],
      ['/short', 500, 10_000, true],
    ]);
  });

  it("hears its user's events, or with none the organization's, and is seen only by its maker", async () => {
    const { id } = await subscribe('/ann', {}, as('ann'));
    await Promise.all([
      subscribe('/all', { events: ['*'] }),
      subscribe('/faces', { events: ['face.propagation.*'] }),
      subscribe('/stranger', {}, await stack.tenant()),
    ]);
    for (const user of ['ann', 'bob']) await as(user).store(Buffer.from(user));
    expect((await arrivals(3)).map(({ path, data }) => `${path} ${data.userId}`).sort()).toEqual([
      '/all ann',
      '/all bob',
      '/ann ann',
    ]);
    expect((await as('ann').get('/v1/webhooks')).body).toEqual([
      {
        id,
        url: `${receiver.url}/ann`,
        events: ['asset.processed'],
        config: expect.anything(),
        createdAt: expect.anything(),
      },
    ]);
    expect([
      (await tenant.delete(`/v1/webhooks/${id}`)).status,
      (await as('ann').delete(`/v1/webhooks/${id}`)).body.message,
    ]).toEqual([404, 'Webhook deleted successfully']);
  });

  it('is retried under one id with no redirect followed, logged, given up after a day, and replayed', async () => {
    const { id } = await subscribe('/');
    const log = async () => (await tenant.get(`/v1/webhooks/${id}/deliveries`)).body[0];
    failures = 2;
    await tenant.store(Buffer.from('a'));
    await arrivals(1);
    await stack.query(
      sql`UPDATE webhook_delivery SET begun_at = now() - interval '25 hours' WHERE webhook_id = ${id} AND (SELECT true FROM pg_sleep(0.3))`,
    );
    await eventually(async () =>
      expect(await log()).toMatchObject({ status: 'failed', attempts: [{ status: 302 }, { status: 302 }] }),
    );
    expect((await tenant.post(`/v1/webhooks/${id}/deliveries/${(await log()).id}/replay`)).status).toBe(202);
    await eventually(async () => expect((await log()).status).toBe('delivered'));
    expect(received.map(({ path, headers }) => [path, headers['x-service-delivery']])).toEqual(
      Array(3).fill(['/', (await log()).id]),
    );
  });

  it('is not held up by one that hangs, and never reaches a private address', async () => {
    const hidden = await localServer((_, response) => response.end(String(received.push('private'))), '127.0.0.2');
    const [hanging, { id }] = [
      await subscribe('/hang'),
      await subscribe('', { url: hidden.url }),
      await subscribe('/quick'),
    ];
    await Promise.all(Array.from({ length: 12 }, (_, index) => tenant.send(String(index))));
    await eventually(() => expect(received.filter(({ path }) => path === '/quick')).toHaveLength(12));
    expect((await tenant.get(`/v1/webhooks/${hanging.id}/deliveries`)).body.map(({ status }) => status)).toEqual(
      Array(12).fill('pending'),
    );
    await eventually(async () =>
      expect((await tenant.get(`/v1/webhooks/${id}/deliveries`)).body[0].attempts[0].error).toContain(
        'private address',
      ),
    );
    await tenant.delete(`/v1/webhooks/${id}`).then(hidden.close);
    expect(received).not.toContain('private');
  });
});

describe('the notification stream', () => {
  it('follows its user, resumes on another replica, and keeps its token out of the log', async () => {
    const [all, ann] = [await openStream(tenant), await openStream(as('ann'))];
    const names = ({ events }) => events.map(({ data }) => data.originalName).join();
    for (const name of ['ann', 'bob']) await as(name).store(Buffer.from(name), { name });
    await eventually(() => expect([names(all), names(ann)]).toEqual(['ann,bob', 'ann']));
    for (const stream of [all, ann]) stream.close();

    const api = await stack.replica('api');
    try {
      const resumed = await openStream(
        new Client({ ...tenant.connection, baseUrl: api.url }, { 'last-event-id': all.events[0].id }),
      );
      await tenant.store(Buffer.from('cy'), { name: 'cy' });
      await eventually(() => expect(names(resumed)).toBe('bob,cy'));
    } finally {
      await api.stop();
    }
    expect(readFileSync(stack.data.path('logs/api.log'), 'utf8')).not.toContain(tenant.connection.apiKey);
  });
});

it('loses no event when a stream drops before its first', async () => {
  const owner = await stack.tenant();
  const first = await openStream(owner);
  await eventually(() => expect(first.lastId()).toBeDefined()).finally(first.close);
  const { id } = await owner.store(Buffer.from('meanwhile'));
  const resumed = await openStream(owner.with({ 'last-event-id': first.lastId() }));
  await eventually(() => expect(resumed.events).toMatchObject([{ data: { assetId: id } }])).finally(resumed.close);
});
