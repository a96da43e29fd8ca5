import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { sql } from '#platform';
import { Client, refusal, request } from '../support/client.js';
import { openStream } from '../support/event-stream.js';
import { eventually } from '../support/eventually.js';
import { jpeg } from '../support/pictures.js';
import { sharedStack } from '../support/stack.js';
import { tracesOf } from '../support/traces.js';

const stack = sharedStack();
const admin = new Client({ ...stack.connection, apiKey: stack.connection.adminKey });
let tenant;
beforeEach(async () => (tenant = await stack.tenant()));

describe('the admin key', () => {
  it('makes, changes and lists organizations, and makes their keys', async () => {
    const name = randomUUID();
    const { status, body: org } = await admin.post('/v1/admin/orgs', { name, cap: 2.5, cost: false });
    expect([status, org]).toMatchObject([201, { name, cap: 2.5, allowance: null, showCost: false }]);
    expect(await admin.post('/v1/admin/orgs', { name })).toMatchObject(refusal(409, /has this name/));
    expect((await admin.patch(`/v1/admin/orgs/${tenant.connection.orgId}`, { name })).status).toBe(409);
    expect((await admin.patch(`/v1/admin/orgs/${org.id}`, { cap: null, strict: true })).body).toMatchObject({
      cap: null,
      strict: true,
    });
    expect((await admin.get('/v1/admin/orgs')).body.pagination.total).toBeGreaterThan(1);

    const { body: key } = await admin.post(`/v1/admin/orgs/${org.id}/keys`);
    expect(key).toMatchObject({ scopes: ['read', 'upload', 'write'], expiresAt: null });
    expect((await admin.as(key.apiKey).get('/v1/assets')).body).toEqual({ data: [], pagination: expect.anything() });
  });

  it('erases an organization with all that it stored, and frees its name', async () => {
    const { orgId } = tenant.connection;
    const asset = await (await tenant.user('someone')).upload(await jpeg());
    await tenant.post('/v1/dam/groups', { name: 'a' });
    await tenant.post('/v1/upload/presets', { name: 'a' });
    await tenant.render(asset, { w: 10, fmt: 'webp' });
    const { name } = (await admin.get(`/v1/admin/orgs/${orgId}`)).body;

    expect((await admin.delete(`/v1/admin/orgs/${orgId}`)).status).toBe(200);
    expect([(await tenant.get('/v1/assets')).status, (await admin.get(`/v1/admin/orgs/${orgId}`)).status]).toEqual([
      401, 404,
    ]);
    expect((await admin.post('/v1/admin/orgs', { name })).status).toBe(201);
    await stack.idle(tenant);
    expect((await tenant.render(asset, { w: 10, fmt: 'webp' })).status).toBe(404);
    expect(await tracesOf(stack, [orgId])).toEqual(['removed_file', 'tenant', 'usage_day', 'usage_entry']);
    expect(await stack.storedKeys(tenant)).toEqual([]);
  });

  it('has no routes where it is not set', async () => {
    const replica = await stack.replica('api', { SAFELIGHT_ADMIN_KEY: '' });
    const answer = await new Client({ ...admin.connection, baseUrl: replica.url })
      .get('/v1/admin/orgs')
      .finally(replica.stop);
    expect(answer).toMatchObject(refusal(404, /SAFELIGHT_ADMIN_KEY/));
  });
});

describe('a key', () => {
  it("has no more scopes than its maker's, shows its last use, and ends at its time", async () => {
    const { body: made } = await tenant.post('/v1/keys', {
      name: 'ops',
      scopes: ['manage', 'read'],
      expiresAt: '2099-01-01T00:00:00Z',
    });
    const listed = async () => (await tenant.get('/v1/keys')).body.keys.find(({ id }) => id === made.id);
    expect(await listed()).toMatchObject({ name: 'ops', scopes: ['read', 'manage'], lastUsedAt: null });
    const ops = tenant.as(made.apiKey);
    expect(await ops.post('/v1/keys', { scopes: ['write'] })).toMatchObject(refusal(403, /"write"/));
    expect((await ops.post('/v1/keys')).body.scopes).toEqual(['read']);
    expect(JSON.stringify(await listed())).toMatch(/"lastUsedAt":"2/);
    expect(JSON.stringify(await listed())).not.toContain(made.apiKey);
    await stack.query(sql`UPDATE api_key SET expires_at = now() WHERE id = ${made.id}`);
    expect((await ops.get('/v1/assets')).status).toBe(401);
  });

  it('takes its tokens and their open streams with it when it is revoked', async () => {
    const { body: made } = await tenant.post('/v1/keys');
    const ann = await tenant.as(made.apiKey).user('ann');
    const closed = once((await openStream(ann)).response, 'close').catch(() => undefined);
    await tenant.delete(`/v1/keys/${made.id}`);
    expect((await ann.get('/v1/assets')).status).toBe(401);
    await closed;
  });
});

describe('a token', () => {
  it('reads and uploads for an hour, unless it is told otherwise', async () => {
    const { body } = await tenant.post('/v1/tokens', { userId: 'ann' });
    expect([body.scopes, Math.round((Date.parse(body.expiresAt) - Date.now()) / 60_000)]).toEqual([
      ['read', 'upload'],
      60,
    ]);
    const brief = await tenant.user('ann', { expiresIn: 1 });
    await eventually(async () => expect(await brief.get('/v1/assets')).toMatchObject(refusal(401, /expired/)));
  });

  it.each([
    [{ scopes: ['manage'] }, /cannot have the scope "manage"/],
    [{ expiresIn: 86_401 }, /^expiresIn/],
    [{ userId: 'system' }, /must name an end user/],
    [{ preset: 'none' }, /no upload preset/],
  ])('is refused for %j', async (given, message) => {
    expect(await tenant.post('/v1/tokens', { userId: 'ann', ...given })).toMatchObject(refusal(400, message));
  });

  it('keeps to its scopes and its user through MCP too', async () => {
    const { id } = await tenant.store(await jpeg());
    const use = async (client, name) => {
      const call = { jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name, arguments: { assetId: id } } };
      return (await client.with({ accept: 'application/json, text/event-stream' }).post('/v1/mcp', call)).body.result
        .content[0].text;
    };
    const ann = await tenant.user('ann', {});
    expect([await use(ann, 'get_asset'), await use(ann, 'delete_asset')]).toEqual([
      'Asset not found',
      'This credential lacks the scope "write"',
    ]);
  });
});

it('answers CORS to any origin, or only to those that the organization lists', async () => {
  const asset = await tenant.store(await jpeg());
  const [ours, theirs] = ['https://app.example.com', 'https://other.example.com'];
  const allowed = ({ status, headers }) => `${status} ${headers.get('access-control-allow-origin')}`;
  const answersTo = async (origin) => {
    const { url, headers } = (await tenant.get('/v1/assets/presigned?filename=a&contentType=text/plain')).body;
    const answers = [
      await tenant.with({ origin }).get('/v1/assets'),
      await tenant.render(asset, { w: 9 }, { origin }),
      await tenant.render(asset, { w: 9 }, { origin }),
      await request(url, { method: 'PUT', headers: { ...headers, origin }, body: 'a' }),
    ];
    return answers.map(allowed);
  };
  for (const url of [
    `${tenant.connection.baseUrl}/v1/search`,
    `${tenant.connection.baseUrl}/v1/upload/resumable`,
    asset.url,
  ]) {
    const headers = {
      origin: ours,
      'access-control-request-method': 'POST',
      'access-control-request-headers': 'authorization',
    };
    const preflight = await request(url, { method: 'OPTIONS', headers });
    expect([allowed(preflight), preflight.headers.get('access-control-allow-headers')]).toEqual([
      '204 *',
      'authorization',
    ]);
  }
  expect(await answersTo(theirs)).toEqual(Array(4).fill('200 *'));

  const { body } = await tenant.patch('/v1/account/settings', { allowedOrigins: ['https://App.example.com:443/'] });
  expect(body).toMatchObject({ allowedOrigins: [ours], deduplicate: 'organization' });
  await eventually(async () => expect(await answersTo(ours)).toEqual(Array(4).fill(`200 ${ours}`)));
  expect(await answersTo(theirs)).toEqual(['403 null', '200 null', '200 null', '403 null']);
  expect((await tenant.with({ origin: tenant.connection.baseUrl }).get('/v1/assets')).status).toBe(200);
});

it('makes no key with an empty list of scopes', async () => {
  const owner = await stack.tenant();
  const admin = owner.as(stack.connection.adminKey);
  for (const [client, path] of [
    [owner, '/v1/keys'],
    [admin, `/v1/admin/orgs/${owner.connection.orgId}/keys`],
  ])
    expect(await client.post(path, { scopes: [] })).toMatchObject({
      status: 400,
      body: { message: 'scopes: must name at least one scope' },
    });
});
