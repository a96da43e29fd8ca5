import { Safelight } from '#client';
import { sql } from '#platform';
import { seedAssets } from '../support/seed.js';
import { eventually } from '../support/eventually.js';
import { sharedStack } from '../support/stack.js';

const stack = sharedStack();

it("gives the client's `all` every asset, by cursor", async () => {
  const tenant = await stack.tenant();
  await seedAssets(stack, tenant, 10, 100);
  const { data } = (await tenant.get('/v1/assets?limit=100&sort=name-desc')).body;
  const all = await Array.fromAsync(
    new Safelight(tenant.connection).all({ sort: 'name-desc', limit: 37, fields: ['url'] }),
  );
  expect([all.length, all]).toEqual([90, data.map(({ id, url }) => ({ id, url }))]);
});

it('sends a page of long documents in pieces, as the same JSON', async () => {
  const other = await stack.tenant();
  await seedAssets(stack, other, 10, 40, { documents: true });
  const { headers, body } = await other.get('/v1/assets?limit=30&unknown=1');
  const last = (await other.get(`/v1/assets/${body.data[29].id}`)).body;
  delete last.cost;
  expect([headers.get('content-length'), body.data[29], last.ai.text.length]).toEqual([null, last, 100_000]);
  expect(body).toMatchObject({
    pagination: { total: 30 },
    cost: '$0.0000',
    warnings: [expect.stringMatching(/unknown/)],
  });
  const { results } = (await other.post('/v1/search', { query: 'epilogue' })).body;
  expect(results.map(({ moments }) => moments[0].page)).toEqual(Array(30).fill(40));
});

it('merges running totals in the background', async () => {
  const tenant = await stack.tenant();
  await seedAssets(stack, tenant, 10, 12);
  const rows = sql`SELECT merged, amount FROM running_total WHERE tenant_id = ${tenant.connection.orgId} AND name = 'asset.status'`;
  await eventually(async () => expect(await stack.query(rows)).toEqual([{ merged: true, amount: 2 }]));
});
