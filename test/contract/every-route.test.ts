import { randomUUID } from 'node:crypto';
import { sql } from '#platform';
import { policy } from '#tenants';
import { request } from '../support/client.js';
import { newCredential } from '../support/cloudinary.js';
import { makeMedia } from '../support/media.js';
import { jpeg } from '../support/pictures.js';
import { sharedStack } from '../support/stack.js';

const stack = sharedStack();
const { baseUrl } = stack.connection;
const { body: document } = await request(`${baseUrl}/openapi.json`);
const routes = Object.entries(document.paths).flatMap(([path, methods]) =>
  Object.entries(methods).map(([method, operation]) => ({ method: method.toUpperCase(), path, operation })),
);

/** Routes that anyone may call. A new one has to be named here on purpose. */
const publicRoutes = ['GET /v1/assets/{id}/render', 'GET /v1/seo/{id}/{seoString}'];

const tenantRoutes = routes.filter(({ path }) => !path.startsWith('/v1/admin/'));
/** An end user is named by the tenant, so one who has nothing is not missing. */
const routesWithIds = tenantRoutes.filter(({ path }) => path.includes('{') && !path.startsWith('/v1/users/'));
const scopes = ['read', 'upload', 'write', 'manage'];

/** For the second parameter of a path. */
const inner = randomUUID();
const makeAsset = async (owner) => (await owner.store(await jpeg())).id;

const makeVideo = async (owner, config = {}) =>
  owner.store(await makeMedia('-f lavfi -i testsrc=s=32x32:d=1', 'mp4'), { config });

/** Put in place, since a real one needs the samples. */
async function makeFace(owner, faceId = randomUUID()) {
  const [face] = await stack.query(sql`
    INSERT INTO face (tenant_id, asset_id, face_id, person_id, box, score, yaw, roll, confirmed, model)
    VALUES (${owner.connection.orgId}, ${await makeAsset(owner)}, ${faceId}, gen_random_uuid(), '{"left":0,"top":0,"width":1,"height":1}', 1, 0, 0, true, '')
    RETURNING face_id, person_id`);
  return face;
}

/** Makes a resource of each kind that a path can name, by the path up to its parameter. */
const makers = {
  '/v1/assets/': async (owner, { path }) => {
    if (path.includes('/stream/')) return (await makeVideo(owner, { adaptive_stream: true })).id;
    const id = await makeAsset(owner);
    if (path.includes('{version}')) await owner.replace({ id }, await jpeg());
    else if (path.endsWith('/restore')) await owner.delete(`/v1/assets/${id}`);
    return id;
  },
  '/v1/seo/': makeAsset,
  '/v1/sources/': async (owner) => (await owner.post('/v1/sources', { folder: 'a', url: `${baseUrl}/docs` })).body.id,
  '/v1/webhooks/': async (owner, { path }) => {
    const { id } = (await owner.post('/v1/webhooks', { url: `${baseUrl}/healthz`, events: ['none'] })).body;
    if (path.includes('replay'))
      await stack.query(
        sql`INSERT INTO webhook_delivery (id, webhook_id, event, body, user_ids, due_at) VALUES (${inner}, ${id}, 'a', '{}', '{}', NULL)`,
      );
    return id;
  },
  '/v1/jobs/': async (owner) =>
    (await owner.post(`/v1/assets/${(await makeVideo(owner)).id}/adaptive-stream`)).body.jobId,
  '/v1/backgrounds/': async (owner) =>
    (await owner.post('/v1/backgrounds', { name: 'a', assetId: await makeAsset(owner) })).body.id,
  '/v1/rekognition/faces/': async (owner) => (await makeFace(owner)).faceId,
  '/v1/people/': async (owner, { path }) =>
    (await makeFace(owner, path.includes('{faceId}') ? inner : randomUUID())).personId,
  '/v1/keys/': async (owner) => (await owner.post('/v1/keys')).body.id,
  '/v1/upload/presets/': async (owner) => (await owner.post('/v1/upload/presets', { name: 'a' })).body.id,
  '/v1/dam/': makeAsset,
  '/v1/dam/groups/': async (owner) => (await owner.post('/v1/dam/groups', { name: 'a' })).body.id,
  '/v1/dam/relationships/': async (owner) =>
    (
      await owner.post('/v1/dam/relationships', {
        sourceAssetId: await makeAsset(owner),
        targetAssetId: await makeAsset(owner),
        relationshipType: 'a',
      })
    ).body.id,
  '/v1/upload/resumable/tus-uploads/': async (owner) => {
    const { headers } = await owner
      .with({ 'tus-resumable': '1.0.0', 'upload-length': '1', 'upload-metadata': 'name YQ==' })
      .post('/v1/upload/resumable');
    return headers.get('location').split('/').pop();
  },
  '/v1/transformations/': async (owner) =>
    (await owner.post('/v1/transformations', { name: 'a', alias: 'a', commands: {} })).body.id,
};

/** The least value that a schema allows. */
function exampleOf(schema) {
  if (schema.$ref) return exampleOf(document.components.schemas[schema.$ref.split('/').pop()]);
  if (schema.example !== undefined) return schema.example;
  if (schema.enum) return schema.enum[0];
  if (schema.type === 'object')
    return Object.fromEntries((schema.required ?? []).map((key) => [key, exampleOf(schema.properties[key])]));
  if (schema.type === 'array') return Array.from({ length: schema.minItems ?? 0 }, () => exampleOf(schema.items));
  return { string: schema.format === 'uuid' ? randomUUID() : 'a', boolean: true }[schema.type] ?? 1;
}

/** `more` is added to the least body that the route allows. */
function call(client, { method, path, operation }, id, more = {}) {
  const schema = operation.requestBody?.content['application/json']?.schema;
  const url = path
    .replace(/\{\w+\}/, id)
    .replace('{version}', '1')
    .replace('{file}', 'playlist.m3u8')
    .replace(/\{\w+\}/g, inner);
  // Other suites have an image provider of their own, which a prompt would reach.
  const own = path.endsWith('/merge') ? { ids: [id] } : path.endsWith('/generate') ? { prompt: '' } : {};
  return client.call(method, url, schema && { ...exampleOf(schema), ...more, ...own });
}

/** The manual's table of scopes, written apart from the policy. */
function scopeOf({ method, path }) {
  if (/^\/v1\/(tokens|mcp|a2a)/.test(path)) return undefined;
  if (/^\/v1\/(keys|upload\/presets|account\/settings|audit|users|sources|cloudinary)/.test(path)) return 'manage';
  if (/^\/v1\/upload|presigned|generate/.test(path) || `${method} ${path}` === 'POST /v1/assets') return 'upload';
  return method === 'GET' || /search|similar|sign|analysis/.test(path) ? 'read' : 'write';
}

describe('every route of the OpenAPI document', () => {
  it('is documented with a summary and its answer', () => {
    expect(routes.length).toBeGreaterThan(5);
    for (const { operation } of routes) {
      expect(operation.summary).toBeTruthy();
      expect(Object.keys(operation.responses).join()).toMatch(/[23]\d\d/);
    }
  });

  it.each(routes)('$method $path answers 401 without a valid credential', async ({ method, path }) => {
    const url = baseUrl + path.replace(/\{\w+\}/g, randomUUID());
    const credentials = [
      { authorization: 'Bearer sk_wrong' },
      ...(publicRoutes.includes(`${method} ${path}`) ? [] : [{}]),
    ];
    for (const headers of credentials) {
      const { status, body } = await request(url, { method, headers });
      expect({ status, body }).toMatchObject({
        status: 401,
        body: method === 'HEAD' ? undefined : { message: expect.any(String), cost: '$0.0000' },
      });
    }
  });

  it('is in the access policy, which has no other', () => {
    const named = routes.map(({ method, path }) => `${method} ${path.replace(/\{(\w+)\}/g, ':$1')}`);
    expect(
      Object.keys(policy)
        .filter((route) => route.includes('/v1/'))
        .sort(),
    ).toEqual(named.sort());
  });

  it.each(scopes)('that needs the scope %s says so to a key with all the others', async (lacking) => {
    const tenant = await stack.tenant();
    const client = tenant.as(
      (await tenant.post('/v1/keys', { scopes: scopes.filter((scope) => scope !== lacking) })).body.apiKey,
    );
    const refused = [];
    for (const route of tenantRoutes.filter(({ path }) => lacking === 'read' || !path.endsWith('/stream'))) {
      const { status, body } = await call(client, route, randomUUID());
      if (status === 403 && (route.method === 'HEAD' || body.message.includes(`scope "${lacking}"`)))
        refused.push(`${route.method} ${route.path}`);
    }
    expect(refused).toEqual(
      tenantRoutes.filter((route) => scopeOf(route) === lacking).map(({ method, path }) => `${method} ${path}`),
    );
  });

  it('takes the admin key if it is an admin route, and only then', async () => {
    const tenant = await stack.tenant();
    for (const route of routes) {
      const isAdmin = route.path.startsWith('/v1/admin/');
      const { status } = await call(isAdmin ? tenant : tenant.as(stack.connection.adminKey), route, randomUUID());
      expect([route.path, status]).toEqual([route.path, 401]);
    }
  });

  it.each(routesWithIds)(
    "$method $path treats another tenant's id, or another end user's, as a missing one",
    async (route) => {
      const { path, operation } = route;
      const [tenant, stranger] = [await stack.tenant(), await stack.tenant()];
      const owner = tenant.with({ 'x-external-user-id': 'ann' });
      const make = makers[path.slice(0, path.indexOf('{'))];
      if (!make) throw new Error(`Add a maker for ${path}`);
      const id = await make(owner, route);

      const [foreign, missing] = [await call(stranger, route, id), await call(stranger, route, randomUUID())];
      expect([foreign.status, missing.status]).toEqual([404, 404]);
      expect(foreign.body).toEqual(missing.body);
      // Only this route's contract says that its id must be a UUID.
      expect((await call(stranger, route, 'not-an-id')).status).toBe(path.endsWith('/moderation') ? 400 : 404);

      // Named transformations are the organization's, for all its users.
      if (!path.startsWith('/v1/transformations/') || route.method !== 'GET') {
        const ben = await tenant.user('ben');
        const [anns, nobodys] = [await call(ben, route, id), await call(ben, route, randomUUID())];
        expect(operation['x-tokens'] ? [404] : [403, 404]).toContain(anns.status);
        expect([anns.status, anns.body]).toEqual([nobodys.status, nobodys.body]);
      }
      const { status } = await call(operation['x-tokens'] ? await tenant.user('ann') : owner, route, id);
      expect([403, 404, 500]).not.toContain(status);
    },
  );

  it("without an id in its path shows an end user nothing of another's, and changes nothing of it", async () => {
    const tenant = await stack.tenant();
    const [ann, ben] = [await tenant.user('ann-the-owner'), await tenant.user('ben')];
    const { id } = await ann.upload(await jpeg(), { tags: 'anns-secret' });
    await ann.post('/v1/dam/groups', { name: 'anns-secret' });
    await makeFace(ann);
    const before = (await ann.get('/v1/assets')).body;
    const naming = {
      ids: [id],
      assetIds: [id],
      assetId: id,
      asset_id: id,
      sourceAssetId: id,
      targetAssetId: id,
      tags: ['x'],
      force: true,
      facets: [{ field: 'tags' }],
    };
    for (const route of tenantRoutes.filter(({ path }) => !/\{|\/stream$/.test(path))) {
      const { status, bytes } = await call(ben, route, '', naming);
      expect([route.path, status < 500, String(bytes)]).toEqual([
        route.path,
        true,
        expect.not.stringMatching(`${id}|ann-the-owner|anns-secret|faceCount`),
      ]);
      if (!route.operation['x-tokens']) expect([403, 404]).toContain(status);
    }
    expect((await ann.get('/v1/assets')).body).toEqual(before);
  });
});

describe("every route of Cloudinary's API", () => {
  const theirs = Object.keys(policy).filter((route) => route.includes(' /v1_1/'));
  const rests = { GET: 'image/upload/a', POST: 'image/upload/a', DELETE: 'image/upload?all=true' };
  const basic = ({ apiKey, apiSecret }) => `Basic ${btoa(`${apiKey}:${apiSecret}`)}`;

  async function send(route, slug, authorization) {
    const [method, pattern] = route.split(' ');
    const path = pattern
      .replace(':slug', slug)
      .replace(':resourceType', 'image')
      .replace('resources/*', `resources/${rests[method]}`)
      .replace(/:name|\*/, 'a');
    const { status, body } = await request(baseUrl + path, { method, headers: authorization && { authorization } });
    return `${route} ${status} ${body.error?.message}`;
  }

  /** The manual's table, written apart from the policy. */
  function neededBy(route) {
    if (/ping/.test(route)) return undefined;
    if (/upload_presets/.test(route)) return 'manage';
    if (/upload$/.test(route)) return 'upload';
    return /^GET|search/.test(route) ? 'read' : 'write';
  }

  it("refuses no credential, a wrong one, another tenant's, an end user's token and the admin key", async () => {
    const [tenant, stranger] = [await stack.tenant(), await stack.tenant()];
    const [own, foreign] = [await newCredential(tenant), await newCredential(stranger)];
    const keys = [stranger, await tenant.user('ann'), tenant.as(stack.connection.adminKey)];
    const refused = [
      undefined,
      basic({ ...own, apiSecret: foreign.apiSecret }),
      basic(foreign),
      ...keys.map(({ connection }) => `Bearer ${connection.apiKey}`),
    ];
    expect(theirs.length).toBeGreaterThan(20);
    for (const route of theirs) {
      for (const authorization of refused)
        expect(await send(route, own.cloudName, authorization)).toMatch(/ 40[13] .*(credential|token|key)/);
      expect(await send(route, own.cloudName, basic(own))).toMatch(/ (200|400|404) (?!.*support [A-Z]{3})/);
    }
  });

  it.each(scopes)('that needs the scope %s says so to a credential with all the others', async (lacking) => {
    const credential = await newCredential(await stack.tenant(), {
      scopes: scopes.filter((scope) => scope !== lacking),
    });
    const refused = [];
    for (const route of theirs)
      if ((await send(route, credential.cloudName, basic(credential))).includes(`scope "${lacking}"`))
        refused.push(route);
    expect(refused).toEqual(theirs.filter((route) => neededBy(route) === lacking));
  });
});

it("keeps every route of the edge that has a slug from another tenant's files, and from a wrong credential", async () => {
  const rests = {
    'GET /media/:slug/*': 'a',
    'GET /:slug/*': 'image/upload/a',
    'GET /cloudinary/:slug/*': 'a',
    'GET /imgix/:slug/*': 'a',
    'GET /imgproxy/:slug/*': 'insecure/plain/a',
  };
  expect(Object.keys(policy).filter((route) => route.endsWith(':slug/*'))).toEqual(Object.keys(rests));
  const [owner, stranger] = [await stack.tenant(), await stack.tenant()];
  await owner.store(await jpeg(), { path: 'a' });
  for (const [route, rest] of Object.entries(rests)) {
    const statusOf = async (tenant, apiKey?) => {
      const { slug } = (await tenant.get('/v1/account/settings')).body;
      const url = stack.connection.cdnUrl + route.slice(4).replace(':slug/*', `${slug}/${rest}`);
      return (await request(url, { headers: apiKey && { authorization: `Bearer ${apiKey}` } })).status;
    };
    const statuses = [
      await statusOf(owner),
      await statusOf(stranger),
      await statusOf(stranger, owner.connection.apiKey),
      await statusOf(owner, stranger.connection.apiKey),
      await statusOf(owner, 'sk_wrong'),
    ];
    expect([route, statuses]).toEqual([route, [200, 404, 404, 404, 401]]);
  }
});

describe('the service', () => {
  it('serves a reference that names no other host', async () => {
    const page = (await request(`${baseUrl}/docs/`)).bytes.toString();
    const scripts = [...page.matchAll(/src="([^"]+)"/g)].map(([, source]) => new URL(source, `${baseUrl}/docs/`));
    expect(scripts.map(({ origin }) => origin)).toEqual([baseUrl]);
    expect((await request(scripts[0].href)).status).toBe(200);
  });

  it('reports its health and what it depends on', async () => {
    expect((await request(`${baseUrl}/healthz`)).status).toBe(200);
    expect((await request(`${baseUrl}/readyz`)).body).toEqual({
      ready: true,
      checks: { postgres: 'ok', objects: 'ok', valkey: 'ok' },
    });
  });

  it("answers with the contract's error bodies, and the request's id", async () => {
    const tenant = (await stack.tenant()).with({ 'x-request-id': 'trace-me' });
    const invalid = await tenant.get('/v1/assets?limit=101');
    expect(invalid.headers.get('x-request-id')).toBe('trace-me');
    expect(invalid.body).toEqual({
      statusCode: 400,
      code: 'FST_ERR_VALIDATION',
      error: 'Bad Request',
      message: expect.stringMatching(/^limit: .*100/),
      cost: '$0.0000',
    });
    expect(await tenant.get('/v1/search')).toMatchObject({ status: 404, body: { cost: '$0.0000' } });
    expect(await tenant.post('/v1/search', '{"query":')).toMatchObject({
      status: 400,
      body: { message: expect.stringContaining('not valid JSON') },
    });
    expect(await tenant.post('/v1/search', { query: 'x'.repeat(3e6) })).toMatchObject({
      status: 413,
      body: { message: expect.stringContaining('2097152') },
    });
    expect((await tenant.get('/v1/assets/%zz')).status).toBe(400);
  });

  it('tolerates an empty body, unknown fields and a trailing slash', async () => {
    const tenant = await stack.tenant();
    for (const body of ['', undefined, { novel: 1 }])
      expect((await tenant.post('/v1/search/?novel=1', body)).status).toBe(200);
  });
});
