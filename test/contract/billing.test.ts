import { sql } from '#platform';
import { Tenants } from '#tenants';
import { quick, refusal, request } from '../support/client.js';
import { eventually } from '../support/eventually.js';
import { jpeg } from '../support/pictures.js';
import { fc } from '../support/properties.js';
import { sharedStack } from '../support/stack.js';

const stack = sharedStack();
let tenant;
beforeEach(async () => (tenant = await stack.tenant()));

/** Limits are in micro-dollars. */
const set = (plan) => stack.withDatabase((database) => new Tenants(database).set(tenant.connection.orgId, plan));
const search = (client = tenant) => client.post('/v1/search', { query: 'a boat', mode: 'ai' });
const tally = async (call) => {
  const statuses = (await Promise.all(Array.from({ length: 100 }, (_, index) => call(index)))).map(
    ({ status, body }) => (status < 500 ? status : `${status} ${body.message}`),
  );
  return Object.fromEntries(
    Object.entries(Object.groupBy(statuses, String)).map(([status, { length }]) => [status, length]),
  );
};

describe('a cap that fits 10 of 100 requests at once', () => {
  it('lets exactly 10 searches through', async () => {
    await set({ cap: 10_000 });
    // One query is encoded once, so the requests reach the ledger together, however slow the model is.
    expect(await tally(() => search())).toEqual({ 200: 10, 402: 90 });
    expect(await search()).toMatchObject(refusal(402, /monthly cap of \$0.0100/));
  });

  it('lets exactly 10 uploads through, though their analysis is charged later', async () => {
    await set({ cap: 54_000 });
    expect(await tally(async () => tenant.send(await jpeg()))).toEqual({ 201: 10, 402: 90 });
    await stack.idle(tenant);
    expect([(await tenant.get('/v1/account/stats')).body.totalCost, (await stack.storedKeys(tenant)).length]).toEqual([
      '$0.0500',
      10,
    ]);
  });

  it('lets exactly 10 renders through, and goes on serving those', async () => {
    const asset = await tenant.store(await jpeg());
    await set({ cap: 10_000 });
    const urls = await Promise.all(Array.from({ length: 100 }, (_, index) => tenant.signed(asset, { w: index + 1 })));
    for (let repeat = 0; repeat < 2; repeat++)
      expect(await tally((index) => request(urls[index]))).toEqual({ 200: 10, 402: 90 });
    expect((await stack.charges(tenant)).render).toBe(10);
  });
});

it('stops at the allowance until there is a billing method, and gives back what a failure held', async () => {
  await search();
  await set({ allowance: 6500 });
  expect((await tenant.upload(Buffer.from('\0broken'), { name: 'a.jpg' })).status).toBe('failed');
  await tenant.upload(await jpeg());
  expect(await search()).toMatchObject(
    refusal(402, /^Payment Required: You have exceeded your free tier limits for this operation/),
  );
  await set({ billingMethod: true, showCost: false });
  expect(await search()).toMatchObject({ status: 200, body: expect.not.objectContaining({ cost: expect.anything() }) });
  expect((await tenant.get('/v1/account/stats')).body).toMatchObject({
    totalCost: '$0.0070',
    allowance: '$0.0065',
    storage: { assetCount: 2, byType: { image: { assetCount: 2 } } },
  });
  expect((await tenant.get('/v1/usage?to=2020-01-01')).body.usage).toEqual([]);
});

it('keeps a ledger equal to the price list applied to what succeeded, whatever fails or runs twice', async () => {
  const operation = fc.tuple(
    fc.constantFrom('upload', 'upload', 'damaged', 'search', 'badSearch', 'render', 'badRender', 'analyze', 'trash'),
    fc.nat(2),
    fc.boolean(),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(operation, { minLength: 8, maxLength: 12 }), async (operations) => {
      const client = await stack.tenant();
      const { orgId } = client.connection;
      const pictures = [await jpeg(), await jpeg(), await jpeg()];
      const [live, rendered, wanted] = [
        new Map(),
        new Set(),
        { storage_upload: 0, ai_analysis: 0, ai_search: 0, render: 0 },
      ];
      for (const [kind, which, twice] of operations) {
        const id = live.get(which);
        const costs = async (call, cost) => expect((await call).body.cost).toBe(cost);
        if (kind === 'upload') {
          const { body } = await client.send(pictures[which]);
          if (!id) [wanted.storage_upload, wanted.ai_analysis] = [wanted.storage_upload + 1, wanted.ai_analysis + 1];
          live.set(which, body.id);
        }
        if (kind === 'damaged') await costs(client.send(`\0${wanted.storage_upload++}`, { name: 'a.jpg' }), '$0.0000');
        if (kind === 'search') await costs(search(client), '$0.0010').then(() => wanted.ai_search++);
        if (kind === 'badSearch')
          await costs(client.post('/v1/search', { mode: 'ai', query: 'a', threshold: 7 }), '$0.0000');
        if (kind === 'render' && id)
          wanted.render = await client.picture({ id }, 'w=9').then(() => rendered.add(id).size);
        if (kind === 'badRender' && id) await costs(client.render({ id }, 'crop=900,900,1,1'), '$0.0000');
        if (kind === 'analyze' && id)
          await costs(client.post(`/v1/assets/${id}/analyze`, { config: quick }), '$0.0000').then(
            () => wanted.ai_analysis++,
          );
        if (kind === 'trash' && id) await client.delete(`/v1/assets/${id}`).then(() => live.delete(which));
        // Each job that is open now runs a second time.
        if (twice)
          await stack.query(
            sql`INSERT INTO job (tenant_id, queue, name, payload, units) SELECT tenant_id, queue, name, payload, units FROM job WHERE tenant_id = ${orgId} AND failed_at IS NULL`,
          );
        await stack.idle(client);
      }
      await eventually(
        async () =>
          expect(await stack.charges(client)).toEqual(
            Object.fromEntries(Object.entries(wanted).filter(([, count]) => count > 0)),
          ),
        5,
      );
      expect((await client.get('/v1/account/stats')).body.totalCost).toBe(
        `$${(0.005 * wanted.ai_analysis + 0.001 * (wanted.ai_search + wanted.render)).toFixed(4)}`,
      );
    }),
    { numRuns: 4 },
  );
});

it("keeps an end user's ticket", async () => {
  const ticket = { subject: 'Help', headline: 'Slow', message: 'It is slow' };
  const { status, body } = await tenant.with({ 'x-external-user-id': 'ann' }).post('/v1/support/escalate', ticket);
  expect([status, await stack.query(sql`SELECT user_id FROM ticket WHERE id = ${body.id}`)]).toEqual([
    201,
    [{ userId: 'ann' }],
  ]);
});
