import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '#platform';
import { Client } from '../support/client.js';
import { eventually } from '../support/eventually.js';
import { jpeg } from '../support/pictures.js';
import { Stack } from '../support/stack.js';

const stack = new Stack();
const cure = stack.data.path('../cure');
afterAll(() => stack.destroy());

it('fails a file that crashes or hangs its worker, spares the others, and retries on request', async () => {
  const env = {
    NODE_OPTIONS: `--import=${join(packageRoot, 'dist/test/faults/poison.js')}`,
    TEST_CURE: cure,
    SAFELIGHT_MAX_JOB_SECONDS: '12',
  };
  const tenant = new Client((await stack.start({ env })).connection);
  const names = ['bystander', 'crashes', 'hangs'];
  const ids = await Promise.all(
    names.map(async (name) => (await tenant.send(await jpeg(), { name, config: { vectorize: false } })).body.id),
  );
  const ends = (limit?: number) => Promise.all(ids.map((id) => tenant.settled(id, limit)));
  const failure = (reason) => ({ status: 'failed', stages: { proxies: { reason: expect.stringMatching(reason) } } });
  expect(await ends(400)).toMatchObject([
    { status: 'completed' },
    failure(/its worker died/),
    failure(/limit of 12 s/),
  ]);

  const listed = JSON.parse((await stack.admin('jobs', 'list', '--json')).stdout);
  expect(listed.map(({ assetId }) => assetId).sort()).toEqual(ids.slice(1).sort());
  writeFileSync(cure, '');
  expect((await stack.admin('jobs', 'retry', String(listed[0].id))).stdout).toBe('Queued 1 again\n');
  expect((await stack.admin('jobs', 'retry', '--all')).stdout).toBe('Queued 1 again\n');
  const cured = names.map(() => ({ status: 'completed', stages: { exif: { status: 'done' } } }));
  await eventually(async () => expect(await ends()).toMatchObject(cured));
  expect(await stack.charges(tenant)).toEqual({ storage_upload: 3 });
}, 600_000);
