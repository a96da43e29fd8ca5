import { request } from '../support/client.js';
import { quadrants } from '../support/pictures.js';
import { fc } from '../support/properties.js';
import { sharedStack } from '../support/stack.js';

const stack = sharedStack();
const tenant = await stack.tenant();
const asset = await tenant.store(await (await quadrants(60, 40)).png().toBuffer());

const awkward = fc.oneof(
  fc.string({ unit: 'binary', maxLength: 12 }),
  fc.constantFrom(
    '\0',
    '\ud800',
    '__proto__',
    'constructor',
    '%',
    '\\',
    "'",
    '..',
    'a.b',
    '',
    '0000-00-00',
    '275760-09-14',
    '9999-12-31',
  ),
);
const value = fc.oneof(
  awkward,
  fc.jsonValue({ maxDepth: 2, stringUnit: 'binary' }),
  fc.dictionary(awkward, awkward, { maxKeys: 2 }),
);

/** A few of these fields. Each has an awkward value, or half of the time one of those that are listed for it. */
function objectOf(likely, values = value) {
  const entries = Object.entries(likely).map(([name, own]) =>
    fc.tuple(fc.constant(name), own.length > 0 ? fc.oneof(fc.constantFrom(...own), values) : values),
  );
  return fc.array(fc.oneof(...entries), { minLength: 1, maxLength: 3 }).map(Object.fromEntries);
}
const anyFor = (names) => Object.fromEntries(names.split(' ').map((name) => [name, []]));

/** A tenth of the answers at least must have the status `reached`, so that the inputs are known to get past validation. */
async function holdsFor(input, call, reached = 200) {
  const statuses = [];
  await fc.assert(
    fc.asyncProperty(input, async (given) => {
      const { status } = await call(given);
      statuses.push(status);
      expect(status).toBeLessThan(500);
    }),
    { numRuns: 150 },
  );
  expect(statuses.filter((status) => status === reached).length).toBeGreaterThanOrEqual(15);
}

describe('no 500 comes of any', () => {
  it('render parameters', async () => {
    const { body } = await request(`${stack.connection.baseUrl}/openapi.json`);
    const parameters = body.paths['/v1/assets/{id}/render'].get.parameters
      .filter(({ name }) => !/^(id|x-|mimi|gen_|upscale|bg_rem)/.test(name))
      .map(({ name, schema }) => [name, schema.enum ?? [1, 2, 45, 'true']]);
    const likely = fc.constantFrom(
      ...[0, 0.3, 1, 2, 45, 100, -1, 1e9, 'true', 'max', 'auto', 'contain', 'face'],
      ...['1:99', '0,0,1,1', '59,39,9,9', '#0008', 'tiled', asset.id],
    );
    await holdsFor(
      objectOf(
        Object.fromEntries(parameters),
        fc.oneof({ arbitrary: likely, weight: 6 }, { arbitrary: awkward, weight: 1 }),
      ),
      (query) => tenant.render(asset, query, { authorization: `Bearer ${tenant.connection.apiKey}` }),
    );
  });

  it('query and filters', () => {
    const filters = objectOf(
      {
        ...anyFor('face object place ocr type metadataField metadataValue tags userId albumId cameraMake cameraModel'),
        timezone: ['Pacific/Kiritimati'],
        addedAfter: ['0001-01-01', '2020-02'],
        capturedBefore: ['9999-12-31', '2020-02-29T23:59:59.999Z'],
        style: ['photo'],
        minRating: [1, 5],
        metadata: [{ 'a.b': [null, 1e308] }],
        anyOf: [[{}], [{ face: '%' }]],
        personId: [asset.id],
        color: ['#0000', 'red'],
        near: [{ lat: 90, lon: -180, km: 1e308 }],
        within: [{ north: 0, south: 0, east: -180, west: 180 }],
      },
      fc.oneof(awkward, value),
    );
    return holdsFor(fc.record({ query: awkward, filters }), (body) => tenant.post('/v1/search', body));
  });

  it('list query', () =>
    holdsFor(
      objectOf(
        { ...anyFor('tag type search albumId'), metadata: ['{"a.b":[null,""]}'], anyOf: ['[{"metadata":{}}]'] },
        fc.oneof(
          awkward,
          value.map((given) => JSON.stringify(given)),
        ),
      ),
      (query) => tenant.get(`/v1/assets?${new URLSearchParams(query)}`),
    ));

  it("call of Cloudinary's API", async () => {
    const { slug } = (await tenant.get('/v1/account/settings')).body;
    await tenant.patch(`/v1/assets/${asset.id}`, { path: 'a' });
    const calls = {
      'GET resources/image': {
        prefix: ['a'],
        start_at: ['2020'],
        next_cursor: ['00'],
        fields: ['tags'],
        direction: [1],
      },
      'GET tags/image': { prefix: ['%'], next_cursor: ['61'], max_results: [1e9] },
      'POST resources/search': { expression: ['a*', 'width>1'], sort_by: [[{ bytes: 'asc' }]], next_cursor: ['31'] },
      'POST resources/image/upload/a': { tags: [['a']], context: ['a=b'], asset_folder: ['b'], display_name: [1] },
      'POST upload_presets': { name: ['a'], eager: ['w_1'], context: [{ a: 1 }], allowed_formats: ['a,b'] },
    };
    const input = Object.entries(calls).map(([route, likely]) => fc.tuple(fc.constant(route), objectOf(likely)));
    await holdsFor(fc.oneof(...input), ([route, params]) => {
      const [method, path] = route.split(' ');
      const query = Object.entries(params).map(([name, given]) => [
        name,
        typeof given === 'string' ? given : JSON.stringify(given),
      ]);
      return method === 'GET'
        ? tenant.get(`/v1_1/${slug}/${path}?${new URLSearchParams(query)}`)
        : tenant.post(`/v1_1/${slug}/${path}`, params);
    });
  });

  it('key', () =>
    holdsFor(
      fc.tuple(fc.constantFrom('', `${tenant.connection.orgId}/`, 'tus-uploads/'), awkward, fc.nat(3)),
      ([prefix, rest, length]) => tenant.post('/v1/assets', { s3Key: prefix + rest + 'é'.repeat(200 * length) }),
      403,
    ));

  it('metadata, tags or title', () => {
    const patches = objectOf({
      metadata: [{ '': null, constructor: {} }],
      tags: [['-', '%', '"{,}']],
      title: [null, '\\'],
      meta: [{ title: "'" }],
      expires_at: [null, '9999-12-31T23:59:59Z'],
      originalName: ['../a\\b'],
      captureDate: [null, '0001-01-01', '9999-12-31T23:59:59-23:59'],
      location: [null, { lat: -90, lon: 180 }],
    });
    return holdsFor(patches, (patch) => tenant.patch(`/v1/assets/${asset.id}`, patch));
  });
});
