import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { makeInformer } from '@kubernetes/client-node';
import { NestFactory } from '@nestjs/core';
import { JobsModule, LoadReader, Outbox } from '#jobs';
import { Database, loadSettings, PlatformModule, settingsSchema, sql, type TenantId, version } from '#platform';
import { migrate } from '../../apps/cli/migrate.js';
import { objectsOf } from '../../operator/src/apply/objects.js';
import { poolsOf } from '../../operator/src/resource/pools.js';
import { specSchema } from '../../operator/src/resource/schema.js';
import { enterCluster } from '../cluster/support/cluster.js';
import { Release } from '../cluster/support/release.js';
import { eventually } from '../support/eventually.js';
import { mean, percentile, sum } from './measure.js';

const pool = { maxReplicas: 6, concurrency: 2, targetDrainSeconds: 15, scaleDownAfterSeconds: 30 };
const spec = specSchema.parse({
  image: `safelight:${version}`,
  connectionSecret: 'trial',
  volumes: [{ name: 'sleeper', configMap: { name: 'sleeper' } }],
  volumeMounts: [{ name: 'sleeper', mountPath: '/app/dist/apps/worker' }],
  pools: { hls: pool },
});

/** The usual rule, with KEDA's defaults for a Redis list. */
const usual = { pollSeconds: 30, jobsPerReplica: 5 };

/** The bursts fall 26, 7, 18 and 9 s before a poll: on average half its period, as random arrivals would. */
const trace = [
  { at: 4, photos: 60, videos: 0 },
  { at: 113, photos: 0, videos: 4 },
  { at: 222, photos: 150, videos: 0 },
  { at: 321, photos: 40, videos: 3 },
];

/** A photo takes about 0.5 s, and a minute of video 20 s. Neither rule is told that. */
function jobsOf({ photos, videos }: (typeof trace)[number]) {
  const vary = (index: number) => 0.7 + 0.6 * ((index * 0.618) % 1);
  return [
    ...Array.from({ length: videos }, (_, index) => ({
      name: 'stage.video' as const,
      units: 60,
      seconds: 20 * vary(index),
    })),
    ...Array.from({ length: photos }, (_, index) => ({
      name: 'stage.photo' as const,
      units: 1,
      seconds: 0.5 * vary(index),
    })),
  ];
}

/** One contestant: a namespace, a database and a set of queues of its own. */
async function prepareSide(services: Record<string, string>, namespace: string, valkeyDatabase: number) {
  const server = new Database(loadSettings(settingsSchema, services));
  await server
    .rows(namespace === 'ours' ? sql`CREATE DATABASE ours` : sql`CREATE DATABASE usual`)
    .finally(() => server.close());
  const env = {
    ...services,
    SAFELIGHT_DATABASE_URL: services.SAFELIGHT_DATABASE_URL.replace(/safelight$/, namespace),
    SAFELIGHT_VALKEY_URL: `${services.SAFELIGHT_VALKEY_URL}/${valkeyDatabase}`,
  };
  const settings = loadSettings(settingsSchema, env);
  await migrate(settings, 15);
  const release = new Release(namespace);
  const { api } = release;
  await release.cluster.namespace(namespace);
  const worker = readFileSync(join(import.meta.dirname, 'scaling-worker.js'), 'utf8');
  await release.kubectl('create', 'configmap', 'sleeper', `--from-literal=main.js=${worker}`);
  await api.create('Secret', { metadata: { name: 'trial' }, stringData: env });
  const app = await NestFactory.createApplicationContext(
    { module: JobsModule, imports: [PlatformModule.with(settings)] },
    { logger: false },
  );
  const database = app.get(Database);
  await database.rows(
    sql`CREATE TABLE trial (id serial, seconds real, starts int DEFAULT 0, finished bool, added_at timestamptz DEFAULT now(), started_at timestamptz)`,
  );

  const wakes: number[] = [];
  /** The jobs that found the pool asleep. */
  const firstJobs = new Set<number>();
  let [replicas, sleepingSince] = [0, undefined];
  const informer = makeInformer(
    api.config,
    api.path('Deployment'),
    () => api.list('Deployment', 'safelight.dev/pool'),
    'safelight.dev/pool',
  );
  informer.on('change', (deployment) => {
    replicas = deployment['spec'].replicas;
    if (replicas === 0 || !sleepingSince) return;
    wakes.push((performance.now() - sleepingSince) / 1000);
    sleepingSince = undefined;
  });
  await informer.start();

  const lives = new Map<string, { from: number; to?: number }>();
  const pods = makeInformer(
    api.config,
    api.path('Pod'),
    () => api.list('Pod', 'safelight.dev/pool'),
    'safelight.dev/pool',
  );
  pods.on('add', ({ metadata }) => lives.set(metadata.name, { from: Date.now() }));
  pods.on('delete', ({ metadata }) => (lives.get(metadata.name).to = Date.now()));
  await pods.start();

  const tenant = randomUUID() as TenantId;
  async function submit(burst: (typeof trace)[number]) {
    let isFirst = replicas === 0 && !sleepingSince;
    if (replicas === 0) sleepingSince ??= performance.now();
    // A transaction each, as uploads would make them.
    for (const { name, units, seconds } of jobsOf(burst)) {
      await database.transaction(async (tx) => {
        const { id } = await tx.one<{ id: number }>(sql`INSERT INTO trial (seconds) VALUES (${seconds}) RETURNING id`);
        if (isFirst) firstJobs.add(id);
        isFirst = false;
        await app.get(Outbox).add(tx, tenant, { queue: 'hls', name, units, payload: { assetId: id } });
      });
    }
  }

  async function figures() {
    const jobs = await database.rows<{ id: number; wait: number; starts: number; finished: boolean }>(
      sql`SELECT *, extract(epoch FROM started_at - added_at)::float8 AS wait FROM trial`,
    );
    return {
      ScaleUpSeconds: mean(wakes),
      WakeSeconds: mean(jobs.filter(({ id }) => firstJobs.has(id)).map(({ wait }) => wait)),
      PodSeconds: sum([...lives.values()].map(({ from, to }) => (to - from) / 1000)),
      WaitP95Seconds: percentile(
        jobs.map(({ wait }) => wait),
        0.95,
      ),
      JobsLost: jobs.filter(({ finished }) => !finished).length,
      JobsInterrupted: jobs.filter(({ starts }) => starts > 1).length,
    };
  }
  return {
    api,
    settings,
    submit,
    figures,
    isAsleep: () => replicas === 0 && !sleepingSince && [...lives.values()].every(({ to }) => to),
    close: () => Promise.all([informer.stop(), pods.stop(), app.close()]),
  };
}

/** The same Deployment as ours, sized by a count of jobs at each poll. */
async function followUsualRule({ api, settings }, signal: AbortSignal) {
  const reader = new LoadReader(settings.valkeyUrl, () => {});
  const [deployment] = objectsOf({ metadata: { name: 'main', uid: '', generation: 1 }, spec }, poolsOf(spec)[0], 0);
  delete deployment.metadata.ownerReferences;
  await api.apply(deployment);
  const history = [];
  for (let poll = 0, began = Date.now(); !signal.aborted; poll++) {
    const { waiting, active } = (await reader.read()).queues.hls;
    history.push(Math.min(pool.maxReplicas, Math.ceil((waiting + active) / usual.jobsPerReplica)));
    // The quiet period runs from the last poll that needed the pods: the reading that is kindest to this rule.
    await api.merge('Deployment', 'main-hls', {
      spec: { replicas: Math.max(...history.slice(-pool.scaleDownAfterSeconds / usual.pollSeconds)) },
    });
    await sleep(began + (poll + 1) * usual.pollSeconds * 1000 - Date.now(), undefined, { signal }).catch(() => {});
  }
  reader.close();
}

/** Our operator and the usual rule, side by side on one node, in real time. About eight minutes. */
export async function run() {
  await enterCluster();
  const release = new Release('ours');
  const values = {
    api: { replicas: 0 },
    pipeline: { enabled: false },
    operator: { extraSecrets: ['trial'] },
    milvus: { enabled: false, external: { url: 'http://unused' } },
    clamav: { enabled: false },
  };
  await release.apply(values, '--wait');
  const services = (await release.asStack()).data.read('run/settings.json');
  // This waits until the Services lead to their pods.
  await migrate(loadSettings(settingsSchema, services), 60);
  const sides = { ours: await prepareSide(services, 'ours', 1), usual: await prepareSide(services, 'usual', 2) };
  await sides.ours.api.apply({ kind: 'MediaPipeline', metadata: { name: 'main' }, spec } as never);
  await release.kubectl('wait', 'mp/main', '--for=condition=Ready');

  const done = new AbortController();
  const began = Date.now();
  const baseline = followUsualRule(sides.usual, done.signal);
  for (const burst of trace) {
    await sleep(began + burst.at * 1000 - Date.now());
    await Promise.all(Object.values(sides).map((side) => side.submit(burst)));
  }
  await eventually(() => {
    if (!Object.values(sides).every((side) => side.isAsleep())) throw new Error('The pools did not go back to zero');
  }, 300);
  done.abort();
  await baseline;

  const figures: Record<string, number> = { jobs: trace.flatMap(jobsOf).length };
  for (const [name, side] of Object.entries(sides)) {
    for (const [figure, value] of Object.entries(await side.figures())) figures[name + figure] = value;
    await side.close();
  }
  const ratios = {
    wakeSpeedup: figures.usualWakeSeconds / figures.oursWakeSeconds,
    podSeconds: figures.oursPodSeconds / figures.usualPodSeconds,
    waitP95: figures.oursWaitP95Seconds / figures.usualWaitP95Seconds,
  };
  return { figures, ratios };
}
