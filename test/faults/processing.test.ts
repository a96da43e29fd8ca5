import { execFileSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Redis } from 'ioredis';
import { LoadReader } from '#jobs';
import { sql } from '#platform';
import { quick } from '../support/client.js';
import { eventually } from '../support/eventually.js';
import { localServer } from '../support/local-server.js';
import { makeMedia, makePdf } from '../support/media.js';
import { jpeg } from '../support/pictures.js';
import { fc } from '../support/properties.js';
import { Stack } from '../support/stack.js';
import { transcoded } from '../support/video.js';

const stack = new Stack();
beforeAll(() => stack.start({ env: { SAFELIGHT_ALLOW_PRIVATE_HOSTS: '127.0.0.1' } }), 600_000);
afterAll(() => stack.destroy());

it("lets one tenant's slow URLs hold up nobody, and hangs up on those that are deleted", async () => {
  const [slow, other, picture] = [await stack.tenant(), await stack.tenant(), await jpeg()];
  let [open, isSlow] = [0, true];
  const origin = await localServer(({ url }, response) => {
    if (url === '/quick' || !isSlow) return response.end(picture);
    open++;
    const drip = setInterval(() => response.write('x'), 200);
    response.on('close', () => (open--, clearInterval(drip)));
  });
  const fetchFrom = async (client, path) =>
    (await client.post('/v1/assets', { url: origin.url + path, config: quick })).body.id;
  const ids = [];
  for (let index = 0; index < 40; index++) ids.push(await fetchFrom(slow, `/${index}`));
  await eventually(() => expect(open).toBeGreaterThanOrEqual(16));

  const settled = [
    await other.upload(await jpeg()),
    await other.settled(await fetchFrom(other, '/quick')),
    await slow.upload(await jpeg()),
  ];
  expect(settled.map(({ status }) => status)).toEqual(['completed', 'completed', 'completed']);
  expect(open).toBeLessThanOrEqual(17);

  for (const [index, id] of ids.entries()) await slow.delete(`/v1/assets/${id}?force=${index % 2 === 1}`);
  await stack.idle(slow);
  await eventually(() => expect(open).toBe(0), 10);

  isSlow = false;
  expect((await slow.post(`/v1/assets/${ids[0]}/restore`)).status).toBeLessThan(300);
  await eventually(async () =>
    expect((await slow.get(`/v1/assets/${ids[0]}`)).body).toMatchObject({ status: 'completed', width: 64 }),
  );
  origin.close();
});

it('keeps a backlog out of Valkey, shows the operator all of it, and lets single uploads overtake it', async () => {
  const [importer, other] = [await stack.tenant(), await stack.tenant()];
  const [valkey, reader] = [
    new Redis(stack.settings.valkeyUrl),
    new LoadReader(stack.settings.valkeyUrl, () => undefined),
  ];
  const [core, backlog, config] = [stack.pidOf('core'), 120, { vectorize: false }];
  const singles = [];
  process.kill(core, 'SIGSTOP');
  try {
    for (let index = 0; index < backlog; index++) await importer.send(await jpeg(), { config });
    for (const client of [other, importer]) singles.push((await client.send(await jpeg(), { config })).body.id);
    await eventually(async () => {
      const { waiting, active } = (await reader.read()).queues.ingest;
      expect(waiting + active).toBe(backlog + 2);
    });
    expect((await valkey.keys('safelight:ingest:j*')).length).toBeLessThanOrEqual(8);
  } finally {
    process.kill(core, 'SIGCONT');
    reader.close();
    valkey.disconnect();
  }
  for (const client of [importer, other]) await stack.idle(client);
  const tenants = [importer, other].map(({ connection }) => connection.orgId);
  const first = await stack.query(
    sql`SELECT id FROM asset WHERE tenant_id = ANY (${tenants}) ORDER BY updated_at LIMIT 30`,
  );
  expect(first.map(({ id }) => id)).toEqual(expect.arrayContaining(singles));
});

it('charges each transcription once, to whoever asked, whatever is repeated, duplicated or killed', async () => {
  const files = new Map();
  const origin = await localServer(({ url }, response) => response.end(files.get(url)));
  const operation = fc.record({
    kind: fc.constantFrom('upload', 'duplicate', 'analyze', 'summarize', 'summarize'),
    which: fc.nat(9),
    user: fc.constantFrom('ann', 'ben', 'cy'),
    modelsOn: fc.boolean(),
    crash: fc.constantFrom(undefined, undefined, undefined, undefined, undefined, 0, 300),
  });
  const seen = new Set();
  await fc.assert(
    fc.asyncProperty(fc.array(operation, { minLength: 8, maxLength: 8 }), async (operations) => {
      const tenant = await stack.tenant();
      const [assets, wanted] = [[], []];
      for (const { kind: drawn, which, user, modelsOn, crash } of operations) {
        const [kind, asset] = [assets.length > 0 ? drawn : 'upload', assets[which % assets.length]];
        const client = tenant.with({ 'x-external-user-id': user });
        const config = { ...quick, auto_summarize: modelsOn };
        let transcribes;
        if (kind === 'upload') {
          const path = `/${files.size}.wav`;
          files.set(path, await makeMedia(`-f lavfi -i anullsrc -t 6 -metadata title=${files.size}`, 'wav'));
          const { id } = (await client.send(files.get(path), { config })).body;
          assets.push({ id, path, user, isTranscribed: (transcribes = modelsOn) });
        } else if (kind === 'duplicate') {
          // It takes its results from the same user's copy, or else from the oldest.
          const copies = assets.filter(({ path }) => path === asset.path);
          const original = copies.find((copy) => copy.user === user) ?? copies[0];
          const { id } = (await client.post('/v1/assets', { url: origin.url + asset.path, config })).body;
          transcribes = modelsOn && !original.isTranscribed;
          assets.push({ id, path: asset.path, user, isTranscribed: modelsOn || original.isTranscribed });
        } else {
          const { status } = await client.post(`/v1/assets/${asset.id}/${kind}`, { stages: ['transcribe'] });
          expect(status).toBeLessThan(300);
          transcribes = kind === 'analyze' || !asset.isTranscribed;
          asset.isTranscribed = true;
        }
        if (transcribes) wanted.push({ userId: user, quantity: expect.closeTo(0.1) });
        seen.add(`${kind} ${transcribes}`);
        if (transcribes && crash !== undefined) {
          await sleep(crash);
          // It may not be back yet from the last time.
          await eventually(() => process.kill(stack.pidOf('embedding'), 'SIGKILL'));
          seen.add('crash');
        }
        await stack.idle(tenant);
      }
      const { orgId } = tenant.connection;
      expect(
        await stack.query(sql`SELECT user_id, quantity::float8 FROM usage_entry
          WHERE tenant_id = ${orgId} AND type = 'transcription' ORDER BY created_at`),
      ).toEqual(wanted);
      expect(await stack.query(sql`SELECT FROM usage_hold WHERE tenant_id = ${orgId}`)).toEqual([]);
    }),
    { numRuns: 5, endOnFailure: true },
  );
  expect([...seen]).toEqual(
    expect.arrayContaining([
      'crash',
      'duplicate true',
      'duplicate false',
      'summarize true',
      'summarize false',
      'analyze true',
    ]),
  );
  origin.close();
});

(process.getuid() === 0 ? it : it.skip)(
  'waits while the temporary folder is full, and blames no file (needs root)',
  async () => {
    const [tenant, folder] = [await stack.tenant(), stack.data.path('run/tmp')];
    const config = { vectorize: false, adaptive_stream: true };
    const earlier = await tenant.store(await makeMedia('-f lavfi -i testsrc=d=1', 'mp4'));
    const files = [await jpeg(), await makeMedia('-f lavfi -i testsrc=d=2', 'mp4'), makePdf(['A page'])];
    const waiting = sql`SELECT FROM job WHERE tenant_id = ${tenant.connection.orgId} AND error IS NOT NULL AND tries = 0 AND failed_at IS NULL`;
    execFileSync('mount', ['-t', 'tmpfs', '-o', 'size=8m', 'tmpfs', folder]);
    try {
      writeFileSync(join(folder, 'filler'), Buffer.alloc(8 * 1024 ** 2));
      const ids = await Promise.all(files.map(async (bytes) => (await tenant.send(bytes, { config })).body.id));
      const transcode = transcoded(`${earlier.url}?fmt=webm`);
      await eventually(async () => expect((await stack.query(waiting)).length).toBeGreaterThanOrEqual(4));
      rmSync(join(folder, 'filler'));
      for (const id of ids) {
        const { status, stages } = await tenant.settled(id);
        expect([status, Object.values(stages).filter((stage) => stage.status === 'failed')]).toEqual(['completed', []]);
      }
      expect((await transcode).status).toBe(200);
    } finally {
      execFileSync('umount', ['--lazy', folder]);
    }
  },
);
