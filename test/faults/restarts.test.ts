import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { sql, VectorIndex } from '#platform';
import { Client, refusal } from '../support/client.js';
import { colourModel, writeColourModel } from '../support/colour-model.js';
import { eventually } from '../support/eventually.js';
import { localServer } from '../support/local-server.js';
import { jpeg, lighthouse, solid } from '../support/pictures.js';
import { Stack } from '../support/stack.js';

const stack = new Stack();
const env = { SAFELIGHT_ALLOW_PRIVATE_HOSTS: '127.0.0.1' };
const [usual, other] = ['google/siglip2-base-patch16-224', 'google/siglip-base-patch16-224'];
let tenant;
const start = async (more = {}) => (tenant = new Client((await stack.start({ env: { ...env, ...more } })).connection));
const byMeaning = (query = 'a lighthouse') => tenant.find(query, { mode: 'ai' });

beforeAll(async () => {
  await start();
  await tenant.upload(await lighthouse(), { name: 'coast' });
}, 600_000);
afterAll(() => stack.destroy());

it('rebuilds Milvus from PostgreSQL on request', async () => {
  const index = new VectorIndex(stack.settings);
  await index.drop(usual).finally(() => index.close());
  expect(await stack.admin('reindex')).toMatchObject({ code: 0, stdout: 'Reindexed 1 vectors\n' });
  await eventually(async () => expect(await byMeaning()).toEqual(['coast']));
});

it.each([
  ['milvus', /Milvus is unavailable/],
  ['core', /No worker of the "query" queue/],
])('finds by keyword while %s is frozen, and says why it cannot by meaning', async (program, cause) => {
  process.kill(stack.pidOf(program), 'SIGSTOP');
  try {
    expect(await tenant.find('coast')).toEqual(['coast']);
    expect(await tenant.post('/v1/search', { query: program, mode: 'ai' })).toMatchObject(refusal(503, cause));
  } finally {
    process.kill(stack.pidOf(program), 'SIGCONT');
  }
});

it('changes its model with search going on, and across that restart loses no event of a receiver that is down', async () => {
  const received = new Set();
  let isUp = false;
  const receiver = await localServer(async (call, response) =>
    isUp ? response.end(String(received.add((await json(call)).data.assetId))) : call.destroy(),
  );
  await tenant.post('/v1/webhooks', { url: receiver.url, events: ['*'] });
  const ids = await Promise.all(Array.from({ length: 6 }, async () => (await tenant.upload(await jpeg())).id));
  await stack.stop();

  await start({ SAFELIGHT_EMBEDDING_MODEL: other });
  isUp = true;

  const states = new Set();
  for (let state; state !== other; states.add(state)) {
    expect(await byMeaning()).toEqual(['coast']);
    const [{ active, building, retired }] = await stack.query(sql`SELECT * FROM picture_space, pg_sleep(0.5)`);
    state = [active, building, retired].filter(Boolean).join(' ');
  }
  expect([...states].slice(-3)).toEqual([`${usual} ${other}`, `${other} ${usual}`, other]);
  expect(await stack.query(sql`SELECT model, count(*) FROM asset_vector GROUP BY model`)).toEqual([
    { model: other, count: 7 },
  ]);
  expect((await stack.admin('embedding')).stdout).toBe(`Searching  ${other}\n`);

  await eventually(() => expect(received).toEqual(new Set(ids)));
  receiver.close();
});

it('runs an ONNX model of another design and size from its manifest, and keeps it when the setting is taken away', async () => {
  for (const colour of ['red', 'blue'])
    await tenant.upload(await solid(64, 48, colour).png().toBuffer(), { name: colour[0] });
  await stack.stop();
  const models = join(stack.data.root, '../models');
  const given = {
    SAFELIGHT_MODELS: models,
    SAFELIGHT_MODEL_MANIFESTS: JSON.stringify({ [colourModel]: writeColourModel(models) }),
  };
  await start({ ...given, SAFELIGHT_EMBEDDING_MODEL: colourModel });
  await eventually(async () => expect((await stack.admin('embedding')).stdout).toContain(`Searching  ${colourModel}`));
  await stack.stop();

  await start(given);
  await tenant.upload(await solid(64, 48, 'lime').png().toBuffer(), { name: 'g' });
  expect([await byMeaning('Red'), await byMeaning('green'), await byMeaning('blue')]).toEqual([['r'], ['g'], ['b']]);
});
