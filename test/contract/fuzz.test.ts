import { join } from 'node:path';
import { packageRoot, withFolder } from '#platform';
import { ensureEnvironment } from '#toolchain';
import { run } from '../operator/support/tools.js';
import { request } from '../support/client.js';
import { localServer } from '../support/local-server.js';
import { jpeg, quadrants } from '../support/pictures.js';
import { fc } from '../support/properties.js';
import { sharedStack } from '../support/stack.js';

const stack = sharedStack();
const environment = {
  name: 'schemathesis',
  title: 'Schemathesis',
  conda: ['python=3.12', 'pip'],
  pip: ['schemathesis>=4,<5'],
};
let api, tenant, asset;

beforeAll(async () => {
  // With no image provider, so that nothing here reaches the one that another test is using.
  api = await stack.replica('api', { SAFELIGHT_GENERATION_URL: '' });
  tenant = await stack.tenant();
  asset = await tenant.store(await (await quadrants(60, 40)).png().toBuffer());
});
afterAll(() => api.stop());

it('gives Schemathesis no 500, and no answer that its own document does not allow', async () => {
  const program = join(await ensureEnvironment(environment), 'schemathesis');
  const owner = await stack.tenant();
  const { id } = await owner.store(await jpeg());
  const server = await localServer((_, response) => response.writeHead(404).end());
  const options = `--url ${api.url} --seed 1 --max-examples ${process.env.FUZZ_EXAMPLES ?? 12} --phases fuzzing --generation-database none
    --checks no_internal_error,response_schema_conformance --exclude-path /v1/notifications/stream --exclude-operation-id CredentialsController_revokeKey --suppress-health-check all --max-redirects 2`;
  const env = {
    SCHEMATHESIS_HOOKS: join(packageRoot, 'test/contract/schemathesis-hooks.py'),
    OWN_SERVER: server.url,
    ASSET_ID: id,
    PYTHONDONTWRITEBYTECODE: '1',
  };
  const args = [
    'run',
    `${api.url}/openapi.json`,
    '-H',
    `Authorization: Bearer ${owner.connection.apiKey}`,
    ...options.split(/\s+/),
  ];
  expect(await withFolder((cwd) => run(program, args, { env, cwd })).finally(server.close)).toMatch(
    /Tested: ([89]\d|1\d\d)/,
  );
}, 900_000);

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
const objectOf = (names, values = value) =>
  fc.dictionary(fc.constantFrom(...names), values, { minKeys: 1, maxKeys: 3 });
const holdsFor = (input, call) =>
  fc.assert(
    fc.asyncProperty(input, async (given) => expect((await call(given)).status).toBeLessThan(500)),
    { numRuns: 150 },
  );

describe('no 500 comes of any', () => {
  it('render parameters', async () => {
    const { body } = await request(`${api.url}/openapi.json`);
    const names = body.paths['/v1/assets/{id}/render'].get.parameters
      .map(({ name }) => name)
      .filter((name) => !/^(id|x-|mimi|gen_|upscale|bg_rem)/.test(name));
    const likely = fc.constantFrom(
      0,
      0.3,
      1,
      2,
      45,
      100,
      -1,
      1e9,
      'true',
      'max',
      'auto',
      'contain',
      'face',
      '1:99',
      '0,0,1,1',
      '59,39,9,9',
      '#0008',
      'tiled',
      asset.id,
    );
    await holdsFor(
      objectOf(names, fc.oneof({ arbitrary: likely, weight: 6 }, { arbitrary: awkward, weight: 1 })),
      (query) => tenant.render(asset, query, { authorization: `Bearer ${tenant.connection.apiKey}` }),
    );
  });

  it('query and filters', () => {
    const names =
      'timezone addedAfter capturedBefore face object place ocr type style metadataField metadataValue minRating metadata anyOf tags userId albumId personId cameraMake cameraModel color near within'.split(
        ' ',
      );
    return holdsFor(fc.record({ query: awkward, filters: objectOf(names) }), (body) => tenant.post('/v1/search', body));
  });

  it('list query', () =>
    holdsFor(
      objectOf(
        ['tag', 'type', 'search', 'albumId', 'metadata', 'anyOf'],
        fc.oneof(
          awkward,
          value.map((given) => JSON.stringify(given)),
        ),
      ),
      (query) => tenant.get(`/v1/assets?${new URLSearchParams(query)}`),
    ));

  it('key', () =>
    holdsFor(
      fc.tuple(fc.constantFrom('', `${tenant.connection.orgId}/`, 'tus-uploads/'), awkward, fc.nat(3)),
      ([prefix, rest, length]) => tenant.post('/v1/assets', { s3Key: prefix + rest + 'é'.repeat(200 * length) }),
    ));

  it('metadata, tags or title', () =>
    holdsFor(
      objectOf(['metadata', 'tags', 'title', 'meta', 'expires_at', 'originalName', 'captureDate', 'location']),
      (patch) => tenant.patch(`/v1/assets/${asset.id}`, patch),
    ));
});
