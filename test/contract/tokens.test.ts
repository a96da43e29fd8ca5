import { randomUUID } from 'node:crypto';
import { exportJWK, generateKeyPair, SignJWT } from 'jose';
import { Client } from '../support/client.js';
import { eventually } from '../support/eventually.js';
import { localServer } from '../support/local-server.js';
import { sharedStack } from '../support/stack.js';

const stack = sharedStack();
const pairs = { first: await generateKeyPair('ES256'), second: await generateKeyPair('RS256') };
const published = [{ ...(await exportJWK(pairs.first.publicKey)), kid: 'first' }];
const provider = await localServer((_, response) => response.end(JSON.stringify({ keys: published })));
const api = await stack.replica('api', {
  SAFELIGHT_JWKS_URL: provider.url,
  SAFELIGHT_JWT_ISSUER: 'idp',
  SAFELIGHT_JWT_AUDIENCE: 'media',
});
afterAll(() => api.stop().then(provider.close));

async function holder(claims, kid = 'first', key = pairs[kid].privateKey) {
  const token = new SignJWT({
    iss: 'idp',
    aud: 'media',
    sub: 'ann',
    exp: Date.now() / 1000 + 600,
    ...claims,
  }).setProtectedHeader({ alg: kid === 'first' ? 'ES256' : 'RS256', kid });
  return new Client({ ...stack.connection, baseUrl: api.url, apiKey: await token.sign(key) });
}
const status = async (client) => (await (await client).get('/v1/assets')).status;

it('acts as its subject, in the organization that it names or that x-org-id picks', async () => {
  const [name, other] = [randomUUID(), randomUUID()];
  const tenant = await stack.tenant('organization', name);
  const { id } = await (await holder({ org_id: name })).with({ 'x-external-user-id': 'bob' }).store(Buffer.from('a'));
  expect((await tenant.get('/v1/assets?ingestKeyId=none')).body.data).toMatchObject([{ id, userId: 'ann' }]);
  const member = await holder({ org_id: [other, name] });
  const read = async (org) => (await member.with({ 'x-org-id': org }).get(`/v1/assets/${id}`)).status;
  expect([
    await read(tenant.connection.orgId),
    await read(name),
    await read(other),
    await read('third'),
    await status(member),
  ]).toEqual([200, 200, 404, 403, 403]);
  expect(await (await holder({ sub: randomUUID() })).store(Buffer.from('a'))).toMatchObject({ orgId: 'default-org' });
});

it('whose organization is an object acts in that organization if it exists, and never in a new tenant', async () => {
  const [name, sub] = [randomUUID(), randomUUID()];
  const { orgId } = (await stack.tenant('organization', name)).connection;
  expect(await (await holder({ sub, org_id: { [name]: { id: '1' } } })).store(Buffer.from('a'))).toMatchObject({
    orgId,
  });
  const others = [{ org_id: { id: randomUUID() } }, { org_id: { role: 'admin' } }, { o: { id: name } }];
  expect(await Promise.all(others.map((claims) => status(holder({ sub, ...claims }))))).toEqual([403, 401, 401]);
});

it.each([{ iss: 'other' }, { aud: 'other' }, { exp: 1 }, { exp: undefined }, { sub: undefined }])(
  'is refused with %j',
  async (claims) => expect(await status(holder(claims))).toBe(401),
);

it('is refused under a key that is not published, until it is', async () => {
  expect([
    await status(holder({}, 'first', (await generateKeyPair('ES256')).privateKey)),
    await status(holder({}, 'second')),
  ]).toEqual([401, 401]);
  published.push({ ...(await exportJWK(pairs.second.publicKey)), kid: 'second' });
  await eventually(async () => expect(await status(holder({}, 'second'))).toBe(200));
});
