import { setTimeout as sleep } from 'node:timers/promises';
import { VectorIndex } from '#platform';
import { jpeg } from '../support/pictures.js';
import { sharedStack } from '../support/stack.js';
import { holdingsOf, nothing } from '../support/traces.js';

const stack = sharedStack();
const tenant = await stack.tenant();
const index = new VectorIndex(stack.settings);
afterAll(() => index.close());

it('leaves nothing of an asset, at whatever moment of ingest it is deleted', async () => {
  for (let delay = 0; delay < 700; delay += 35) {
    const { body } = await tenant.send(await jpeg(3000, 2000), { config: { render_on_upload: 'w=20' } });
    await sleep(delay);
    await tenant.delete(`/v1/assets/${body.id}?force=true`);
  }
  await stack.idle(tenant);
  expect(await holdingsOf(stack, index, tenant)).toEqual(nothing);
});
