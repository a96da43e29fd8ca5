import { readdirSync, readFileSync } from 'node:fs';
import { chart } from '../operator/support/control-plane.js';
import { eventually } from '../support/eventually.js';
import { jpeg } from '../support/pictures.js';
import { startPrometheus } from './support/prometheus.js';
import { Release } from './support/release.js';

const release = new Release();
const quietFor = (scaleDownAfterSeconds) =>
  release.patch({ pools: { embedding: { scaleDownAfterSeconds }, face: { scaleDownAfterSeconds } } });
let tenant, prometheus;

/** Waits until `kubectl get mp` shows this, and checks that its count of ready pods is the cluster's. */
const tableShows = (pattern) =>
  eventually(async () => {
    const [, row] = (await release.kubectl('get', 'mp')).split('\n');
    expect(row).toMatch(pattern);
    const ready = (await release.pods('safelight-operator')).filter(
      ({ status }) => status.containerStatuses?.[0].ready,
    );
    expect(row).toMatch(` ${ready.length}/`);
  });
const asleep = /^main +True +Running +2\/2 +0 +core=1,render=1 /;

beforeAll(async () => {
  tenant = await release.tenant();
  prometheus = await startPrometheus(release);
  await quietFor(0);
  await tableShows(asleep);
  await quietFor(300);
});
afterAll(() => prometheus?.stop());

it('wakes the model pools from zero for a batch, and shows it', async () => {
  const ids = [];
  for (let count = 0; count < 12; count++)
    ids.push((await tenant.send(await jpeg(), { config: { auto_tag: true } })).body.id);
  await tableShows(/ [23]\/4 +[1-9]\d* +core=1,embedding=1,face=1,render=1 /);
  for (const id of ids) expect((await tenant.settled(id)).stages.index).toEqual({ status: 'done' });
  await tableShows(/^main +True +Running +4\/4 +0 /);
  expect(await tenant.find('blue', { mode: 'ai', threshold: 0 })).toHaveLength(12);
  expect((await release.api.get('MediaPipeline', 'main')).status.pools.embedding.device).toBe('cpu');
});

it('passes helm test, which leaves nothing behind', async () => {
  expect(await release.cluster.helm('test', 'safelight', '-n', 'media', '--logs')).toMatch(/Succeeded[^]*Rendered it/);
  expect(await release.exec('deploy/safelight-api', 'npm', 'run', '-s', 'admin', '--', 'key', 'list')).not.toMatch(
    /smoke test/,
  );
});

it('gives every panel of every dashboard something to show, from a Prometheus that scrapes the pods', async () => {
  const queries = readdirSync(`${chart}/dashboards`)
    .flatMap((name) => JSON.parse(readFileSync(`${chart}/dashboards/${name}`, 'utf8')).panels)
    .flatMap(({ targets }) =>
      targets.map(({ expr }) => expr.replaceAll('$namespace', 'media').replaceAll('$__rate_interval', '5m')),
    );
  expect(queries.length).toBeGreaterThan(20);
  await eventually(async () => {
    const asset = await tenant.upload(await jpeg());
    for (const repeat of [1, 2]) await tenant.render(asset, { w: 20, repeat });
    await tenant.upload(Buffer.from(`\0${Math.random()}`), { name: 'damaged.jpg' });
    const results = await Promise.all(queries.map(prometheus.query));
    expect(queries.filter((_, index) => results[index].length === 0)).toEqual([]);
    expect(await prometheus.query('up == 0')).toEqual([]);
  });
});

it('is retuned by kubectl patch, and lets the pools go back to zero', async () => {
  await release.patch({ pools: { generation: { minReplicas: 1, concurrency: 3 } } });
  await tableShows(/ 5\/5 .*generation=1/);
  expect(await release.exec('deploy/main-generation', 'printenv', 'SAFELIGHT_CONCURRENCY')).toBe('3\n');
  await release.patch({ pools: { generation: { minReplicas: 0, scaleDownAfterSeconds: 0 } } });
  await quietFor(3);
  await tableShows(asleep);
  expect(await release.kubectl('describe', 'mp', 'main')).toMatch(
    /ScaledUp.*Pool embedding: 0 to 1[^]*ScaledDown.*Pool embedding: 1 to 0/,
  );
  await quietFor(300);
});
