import { join } from 'node:path';
import { packageRoot, withFolder } from '#platform';
import { ensureEnvironment } from '#toolchain';
import { run } from '../operator/support/tools.js';
import { localServer } from '../support/local-server.js';
import { jpeg } from '../support/pictures.js';
import { sharedStack } from '../support/stack.js';

const stack = sharedStack();
// With no image provider, so that nothing here reaches the one that another test is using.
const api = await stack.replica('api', { SAFELIGHT_GENERATION_URL: '' });
afterAll(() => api.stop());

const environment = {
  name: 'schemathesis',
  title: 'Schemathesis',
  conda: ['python=3.12', 'pip'],
  pip: ['schemathesis>=4,<5'],
};

it('gives Schemathesis no 500, and no answer that its own document does not allow', async () => {
  const program = join(await ensureEnvironment(environment), 'schemathesis');
  const owner = await stack.tenant();
  const { id } = await owner.store(await jpeg());
  const server = await localServer((_, response) => response.writeHead(404).end());
  const options = `--url ${api.url} --seed 1 --max-examples ${process.env.FUZZ_EXAMPLES ?? 12} --phases fuzzing --generation-database none
    --checks no_internal_error,response_schema_conformance --exclude-path /v1/notifications/stream --exclude-operation-id CredentialsController_revokeKey --suppress-health-check all --max-redirects 2`;
  const env = {
    SCHEMATHESIS_HOOKS: join(packageRoot, 'test/slow-contract/schemathesis-hooks.py'),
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
