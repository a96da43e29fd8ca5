import { spawn } from 'node:child_process';
import { appendFileSync, cpSync, mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileKeys } from '#assets';
import { pictureModel } from '#inference/models';
import { freePort, localEnvironments } from '#local-stack';
import { holdRemovals, sql, VectorIndex } from '#platform';
import { ensureEnvironment } from '#toolchain';
import { Client } from '../support/client.js';
import { eventually } from '../support/eventually.js';
import { fillLibrary } from '../support/library.js';
import { jpeg, lighthouse, solid } from '../support/pictures.js';
import { addSource, assetAt, newBucket, sync } from '../support/sources.js';
import { safelight, Stack } from '../support/stack.js';
import { prepareTestModels } from '../support/test-models.js';

const [source, target] = [new Stack(), new Stack()];
const folder = source.data.path('../backup');
const run = (stack, command, ...args) => safelight([command, '--data', stack.data.root, ...args]);
const env = { SAFELIGHT_ALLOW_PRIVATE_HOSTS: '127.0.0.1' };
let tenant, library, bucket;
afterAll(() => Promise.all([bucket?.close(), source.destroy(), target.destroy()]));

it('restores a backup into an empty stack, with the same bytes, search results, keys, signed URLs and sources', async () => {
  tenant = await (await source.start({ env })).tenant();
  library = await fillLibrary(tenant);
  const other = await source.tenant();
  // The customer's own bucket must outlast the first stack.
  bucket = await newBucket(await target.start({ env }));
  const linked = await jpeg();
  await bucket.put('a.jpg', linked);
  await sync(other, await addSource(other, { folder: 'theirs', s3: bucket.s3 }));
  await source.idle(other);

  process.kill(source.pidOf('embedding'), 'SIGSTOP');
  const unfinished = (await other.send(await jpeg())).body.id;
  expect(
    await run(source, 'backup', folder).finally(() => process.kill(source.pidOf('embedding'), 'SIGCONT')),
  ).toMatchObject({ code: 0 });
  expect((await run(source, 'restore', folder)).stderr).toMatch(/has assets/);
  await source.stop();

  const series = `${folder}-series`;
  cpSync(folder, `${series}/2020-01-01T000000Z`, { recursive: true });
  expect((await run(target, 'backup', series, '--keep', '1')).stderr).toMatch(
    /2020-01-01T000000Z is a backup of another deployment/,
  );
  cpSync(folder, `${folder}-damaged`, { recursive: true });
  appendFileSync(`${folder}-damaged/database.dump`, ' ');
  expect(await run(target, 'restore', `${folder}-damaged`)).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/damaged: database.dump/),
  });
  mkdirSync(`${series}/2021-01-01T000000Z`);
  expect(await run(target, 'restore', series)).toMatchObject({ code: 0, stderr: '' });
  await library.expectAt(target.connection);
  const at = ({ connection: { apiKey, orgId } }) => new Client({ ...target.connection, apiKey, orgId });
  tenant = at(tenant);
  expect((await at(other).settled(unfinished)).stages.index.status).toBe('done');
  const { id } = await assetAt(at(other), 'theirs/a.jpg');
  expect((await at(other).get(`/v1/assets/${id}/download`)).bytes).toEqual(linked);
  expect((await tenant.upload(await jpeg())).status).toBe('completed');
}, 600_000);

it('keeps the newest whole backups of a series, and whatever else is in its folder', async () => {
  const series = `${folder}-series`;
  for (const name of ['2019-01-01T000000Z', 'monday']) cpSync(folder, `${series}/${name}`, { recursive: true });
  const [, made] = /series\/(.*)/.exec((await run(target, 'backup', series, '--keep', '2')).stdout);
  expect(readdirSync(series).sort()).toEqual(['2020-01-01T000000Z', made, 'monday']);
});

it('removes no file while a backup is being made', async () => {
  const { id } = await tenant.store(await jpeg());
  const stored = await target.storedKeys(tenant);
  await target.withDatabase((database) =>
    database.transaction(async (tx) => {
      await holdRemovals(tx);
      await tenant.delete(`/v1/assets/${id}?force=true`);
      await eventually(async () =>
        expect((await target.admin('jobs', 'list', '--open')).stdout).toMatch(/A backup is being made/),
      );
      expect(await target.storedKeys(tenant)).toEqual(stored);
    }),
  );
  await eventually(async () => expect(await target.storedKeys(tenant)).toHaveLength(stored.length - 1));
});

it('has a doctor that finds each kind of damage, and repairs what can be', async () => {
  const [large, stuck, lost] = [
    await tenant.store(await solid(1000, 50).png().toBuffer()),
    await tenant.store(await jpeg()),
    await tenant.store(await jpeg()),
  ];
  const keysOf = async ({ id }) =>
    fileKeys((await target.query(sql`SELECT tenant_id, file_id FROM asset WHERE id = ${id}`))[0]);
  const [{ orgId }, index, space] = [
    tenant.connection,
    new VectorIndex(target.settings),
    pictureModel(target.settings).name,
  ];
  await target.objects.remove([(await keysOf(large)).proxy('800'), (await keysOf(lost)).original]);
  await target.objects.put(`files/${orgId}/${lost.id}/original`, Buffer.from('x'));
  await target.query(
    sql`WITH lost AS (UPDATE asset_stage SET status = 'pending', queue = 'ingest' WHERE asset_id = ${stuck.id} AND stage = 'exif')
      UPDATE asset SET status = 'active' WHERE id = ${stuck.id}`,
  );
  await target.query(sql`INSERT INTO stored_file (tenant_id) VALUES (${orgId})`);
  // One row more and one less, which the count that the workers keep cannot see.
  await index.add(orgId, space, [
    {
      id: 9999,
      assetId: lost.id,
      moment: 0,
      vector: new Float32Array(pictureModel(target.settings).dimensions).fill(0.01),
    },
  ]);
  await index.remove(orgId, space, [library.photo.id]).finally(() => index.close());

  const { code, stdout } = await run(target, 'doctor', '--repair', '--json');
  const { checks, findings } = JSON.parse(stdout);
  expect([
    code,
    Object.fromEntries(findings.map(({ kind, count, repaired }) => [kind, `${repaired}/${count}`])),
  ]).toEqual([
    1,
    {
      'lost original': '0/1',
      'lost copy': '1/1',
      'orphaned object': '1/1',
      'unused file': '1/1',
      'stuck asset': '1/1',
      'lost vector': '1/1',
      'stale vector': '1/1',
    },
  ]);
  expect(checks.filter(({ state }) => state === 'ok').map(({ name }) => name)).toEqual(
    expect.arrayContaining(['postgres', 'valkey', 'objects', 'milvus', 'ffmpeg', 'poppler', 'device']),
  );
  expect([(await tenant.settled(stuck.id)).status, (await tenant.picture(large, 'w=100')).width]).toEqual([
    'completed',
    100,
  ]);
  await tenant.delete(`/v1/assets/${lost.id}?force=true`);
  expect(await run(target, 'doctor')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('rows, objects and vectors agree'),
  });
});

it('has a doctor that runs each model that is on, and compares it with fp32', async () => {
  target.data.write('run/settings.json', {
    ...target.data.read('run/settings.json'),
    SAFELIGHT_MODELS: await prepareTestModels(),
    SAFELIGHT_INFERENCE_PRECISION: 'int8',
    // These two would take half of the time.
    SAFELIGHT_SUMMARY_MODEL: 'none',
    SAFELIGHT_CUTOUT_MODEL: 'none',
  });
  const { checks } = JSON.parse((await run(target, 'doctor', '--models', '--json')).stdout);
  const trials = checks.filter(({ name }) => name.endsWith(' on cpu in int8'));
  expect(trials.filter(({ state }) => state !== 'ok')).toMatchObject(
    ['MODERATION', 'SUMMARY', 'CUTOUT'].map((model) => ({ detail: `SAFELIGHT_${model}_MODEL is none` })),
  );
  expect(trials.map(({ detail }) => detail).join()).toMatch(/"Platform 9".*train to the harbou?r/);
});

it('moves its vectors to another Milvus, which finds them from the first request', async () => {
  const [bin, port] = [await ensureEnvironment(localEnvironments.milvus), await freePort()];
  const options = ['--data-dir', target.data.path('../other-milvus'), '--host', '127.0.0.1', '--port', String(port)];
  const other = spawn(join(bin, 'milvus-lite'), ['server', ...options], { stdio: 'ignore' });
  const url = `http://127.0.0.1:${port}`;
  try {
    const before = await tenant.upload(await lighthouse(), { name: 'before' });
    await eventually(async () => expect((await target.admin('move-vectors', url)).stdout).toMatch(/^Copied [1-9]/));
    await tenant.upload(await lighthouse(), { name: 'meanwhile' });
    const apiPort = Number(new URL(target.connection.baseUrl).port);
    await target.stop();
    await target.start({ port: apiPort, env: { SAFELIGHT_MILVUS_URL: url } });
    const similar = async () =>
      (await tenant.get(`/v1/assets/${before.id}/similar`)).body.results.map(({ originalName }) => originalName);
    expect(await tenant.find('a lighthouse', { mode: 'ai' })).toContain('before');
    await eventually(async () => expect(await similar()).toContain('meanwhile'));
  } finally {
    await target.stop();
    other.kill('SIGKILL');
  }
});
