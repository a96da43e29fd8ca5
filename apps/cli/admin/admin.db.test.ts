import { sql } from '#platform';
import { ApiKeys, Support, Tenants } from '#tenants';
import { openDatabase } from '../../../test/support/database.js';
import { safelight } from '../../../test/support/stack.js';

const { env, database, service, newCaller } = await openDatabase();
const admin = (...args) => safelight(['admin', ...args], env);

it("sets a tenant's plan in dollars", async () => {
  const { tenant } = await newCaller('acme');
  const options = '--allowance 0.0065 --cap 0.01 --user-cap 0.005 --billing-method true --cost false';
  expect((await admin('org', 'set', 'acme', ...options.split(' '))).code).toBe(0);
  expect(await service(Tenants).find(tenant)).toMatchObject({
    allowance: 6500,
    cap: 10_000,
    userCap: 5000,
    billingMethod: true,
    showCost: false,
  });
});

it('prints the usage of the month that is named', async () =>
  expect((await admin('usage', '--month', '2001-01')).stdout.trim()).toBe(
    'month,org_id,tenant,user_id,type,quantity,count,usd',
  ));

it('lists the tickets of tenants', async () => {
  const caller = { ...(await newCaller('worried')), userId: 'ann' };
  const { id } = await service(Support).escalate(caller, { subject: 'Help', headline: 'Slow', message: 'It is slow' });
  expect(JSON.parse((await admin('tickets', '--json')).stdout)).toMatchObject([
    { id, tenant: 'worried', userId: 'ann', message: 'It is slow' },
  ]);
});

it('creates, lists and revokes keys, which are stored only as hashes', async () => {
  const key = JSON.parse((await admin('key', 'create', '--org', 'new', '--scopes', 'read,manage', '--json')).stdout);
  expect(key).toEqual({ apiKey: expect.stringMatching(/^sk_/), keyId: expect.any(String), orgId: expect.any(String) });
  expect(await service(ApiKeys).ownerOf(key.apiKey)).toMatchObject({ orgId: key.orgId, scopes: ['read', 'manage'] });
  expect(JSON.stringify(await database.rows(sql`SELECT api_key::text FROM api_key`))).not.toContain(
    key.apiKey.slice(9),
  );

  expect((await admin('key', 'revoke', key.keyId)).code).toBe(0);
  expect(await service(ApiKeys).ownerOf(key.apiKey)).toBeUndefined();
  const listed = JSON.parse((await admin('key', 'list', '--org', 'new', '--json')).stdout);
  expect(listed).toMatchObject([{ keyId: key.keyId, revokedAt: expect.any(String) }]);
  expect(await admin('key', 'revoke', 'nonsense')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('No key has the id'),
  });
});
