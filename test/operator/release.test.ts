import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Queue } from 'bullmq';
import { Redis } from 'ioredis';
import { packageRoot } from '#platform';
import { Client } from '../support/client.js';
import { eventually } from '../support/eventually.js';
import { decode, jpeg } from '../support/pictures.js';
import { safelight } from '../support/stack.js';
import { externalServices, startCluster } from './support/cluster.js';
import { chart } from './support/control-plane.js';
import { Kubelet } from './support/kubelet.js';
import { startPrometheus } from './support/prometheus.js';
import { run } from './support/tools.js';

let cluster, plane, api, kubelet, query, notes, tenant, valuesFile;

const kubectl = (...args) => plane.kubectl('-n', 'media', ...args);
const patch = (spec) => kubectl('patch', 'mp', 'main', '--type', 'merge', '-p', JSON.stringify({ spec }));
const status = async () => (await api.get('MediaPipeline', 'main')).status;
const deployment = (pool) => api.get('Deployment', `main-${pool}`);
const replicasBecome = (pool, count) =>
  eventually(async () => expect((await deployment(pool)).spec.replicas).toBe(count));
const conditionBecomes = (type, expected) =>
  eventually(async () => {
    const { metadata, status } = await api.get('MediaPipeline', 'main');
    expect(status.conditions.find((condition) => condition.type === type)).toMatchObject({
      ...expected,
      observedGeneration: metadata.generation,
    });
  });
const leader = async () => {
  const { spec } = await api.get('Lease', 'safelight-operator');
  return kubelet.ready('operator').find(({ name }) => name === spec.holderIdentity);
};

beforeAll(async () => {
  cluster = await startCluster();
  ({ plane } = cluster);
  // The very folder that goes into the image.
  const folder = join(cluster.folder, 'app');
  await run(join(packageRoot, 'docker/assemble.sh'), [folder]);
  kubelet = new Kubelet(plane, ['media'], { 'safelight:0.3.0': { folder } });
  query = await startPrometheus(plane);

  const external = await externalServices(plane, 'media', cluster.services.settings);
  ({ api } = external);
  const values = {
    ...external.values,
    api: { replicas: 1 },
    operator: { replicas: 2 },
    settings: { SAFELIGHT_MODELS: (await safelight(['models'])).stdout.trim() },
    pipeline: { pools: { embedding: { scaleDownAfterSeconds: 5 } } },
  };
  valuesFile = plane.file('values.json', JSON.stringify(values));
  notes = await plane.helm('install', 'safelight', chart, '-n', 'media', '-f', valuesFile, '--wait', '--timeout', '3m');
}, 1_200_000);

afterAll(async () => {
  await kubelet?.stop();
  await cluster?.stop();
});

describe('helm install', () => {
  it('brings up the pools, as restricted pods', async () => {
    await kubectl('wait', 'mp/main', '--for=condition=Ready');
    expect(await kubectl('get', 'mp')).toMatch(
      /READY +REASON +PODS +BACKLOG +AWAKE +AGE\nmain +True +Running +2\/2 +0 +core=1,render=1/,
    );
    expect((await api.list('Deployment', 'safelight.dev/pipeline')).items).toHaveLength(6);
    expect(await api.get('Service', 'main-render')).toBeDefined();
    expect(await api.get('PodDisruptionBudget', 'main-core')).toBeDefined();
  });

  it('prints notes whose command gives a working key', async () => {
    const [pod] = kubelet.ready('api');
    const apiKey = (await pod.exec('sh', '-c', /exec deploy\/safelight-api -- (.*)\)/.exec(notes)[1])).trim();
    tenant = new Client({
      baseUrl: `http://${pod.ip}:8080`,
      cdnUrl: `http://${kubelet.ready('edge')[0].ip}:8080`,
      apiKey,
    });
    expect((await tenant.get('/v1/assets')).status).toBe(200);
  });

  it('wakes the embedding pool for an upload, and lets it sleep again', async () => {
    expect((await deployment('embedding')).spec.replicas).toBe(0);
    const asset = await tenant.upload(await jpeg(), { name: 'blue.jpg' });
    expect(asset).toMatchObject({ status: 'completed', stages: { index: { status: 'done' } } });
    await eventually(async () =>
      expect((await status()).pools.embedding).toMatchObject({ replicas: 1, device: 'cpu' }),
    );
    await replicasBecome('embedding', 0);
    expect(await tenant.find('blue', { mode: 'ai', threshold: 0 })).toEqual(['blue.jpg']);
    expect((await decode((await tenant.render(asset, { w: 32 })).bytes)).size).toBe('32x24');
    expect(await kubectl('describe', 'mp', 'main')).toMatch(
      /ScaledUp.*Pool embedding: 0 to 1[^]*ScaledDown.*Pool embedding: 1 to 0/,
    );
  });

  it('is retuned live by kubectl patch', async () => {
    await patch({ pools: { embedding: { minReplicas: 1, concurrency: 3 } } });
    await eventually(() =>
      expect(kubelet.ready('embedding').map(({ env }) => env.SAFELIGHT_CONCURRENCY)).toEqual(['3']),
    );
  });

  it("takes the manual's kubectl commands", async () => {
    const [, change] = /^\$ kubectl patch mp main --type merge -p '(.*)'$/m.exec(
      readFileSync('docs/tuning.md', 'utf8'),
    );
    await kubectl('patch', 'mp', 'main', '--type', 'merge', '--dry-run=server', '-p', change);
    const [, heading] = /^\$ kubectl get mp\n(.*)/m.exec(readFileSync('docs/tuning.md', 'utf8'));
    expect((await kubectl('get', 'mp')).split('\n')[0].split(/ +/)).toEqual(heading.split(/ +/));
  });

  it('gives every panel of every dashboard something to show', async () => {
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
      const results = await Promise.all(queries.map(query));
      expect(queries.filter((_, index) => results[index].length === 0)).toEqual([]);
    });
    await patch({ pools: { embedding: { minReplicas: 0 } } });
  });
});

describe('the operator', () => {
  it('writes nothing but its Lease when nothing changes', async () => {
    await replicasBecome('embedding', 0);
    await conditionBecomes('Reconciling', { status: 'False' });
    await eventually(async () => expect((await status()).pools.embedding.reason).toBe('No work'));
    // A busy machine may be late with the last changes, so this waits for one quiet stretch.
    await eventually(async () => {
      const before = plane.operatorRequests().length;
      await sleep(6000);
      const writes = plane
        .operatorRequests()
        .slice(before)
        .filter(({ verb }) => !['get', 'list', 'watch'].includes(verb));
      expect([...new Set(writes.map(({ objectRef }) => objectRef.resource))]).toEqual(['leases']);
    }, 60);
  });

  it('repairs drift', async () => {
    await kubectl('set', 'image', 'deploy/main-face', 'worker=other');
    await kubectl('scale', 'deploy/main-hls', '--replicas=3');
    await kubectl('delete', 'service/main-render', 'pdb/main-core');
    await kubectl('label', 'deploy/main-embedding', 'safelight.dev/pipeline-');
    await replicasBecome('hls', 0);
    await eventually(async () => {
      expect((await deployment('face')).spec.template.spec.containers[0].image).toBe('safelight:0.3.0');
      expect((await deployment('embedding')).metadata.labels['safelight.dev/pipeline']).toBe('main');
      expect([
        await api.get('Service', 'main-render'),
        await api.get('PodDisruptionBudget', 'main-core'),
      ]).not.toContain(undefined);
    });
  });

  it('jumps to what the work needs, counts due jobs but no paused queue, and holds when it cannot read', async () => {
    const url = cluster.services.settings.SAFELIGHT_VALKEY_URL;
    const connection = new Redis(url);
    const queue = new Queue('hls', { connection, prefix: 'safelight' });
    try {
      // No pod can be placed, so the jobs stay.
      await patch({ pools: { hls: { scaleDownAfterSeconds: 0, nodeSelector: { disk: 'fast' } } } });
      await conditionBecomes('Ready', {});
      const hour = (opts) => ({ name: 'video', data: { id: 0, units: 3600 }, opts });
      await queue.addBulk([hour({}), hour({ priority: 5 }), hour({ delay: 3_600_000 })]);
      await replicasBecome('hls', 2);
      await queue.addBulk([hour({ delay: 200 })]);
      await replicasBecome('hls', 3);
      // An autoscaler may be adding a node, which is no cause for alarm.
      await conditionBecomes('Scheduled', {
        status: 'False',
        message: expect.stringMatching(/^Pool hls waits for a node/),
      });
      await conditionBecomes('Stalled', { status: 'False' });

      await patch({ pools: { hls: { maxReplicas: 2 } } });
      await conditionBecomes('ScalingLimited', { status: 'True', message: expect.stringContaining('hls') });
      await eventually(async () =>
        expect((await status()).pools.hls).toMatchObject({
          replicas: 2,
          backlog: 3,
          drainSeconds: 5400,
          reason: expect.stringContaining('needs 3'),
        }),
      );

      const valkey = cluster.services.data.read('run/processes.json').find(({ name }) => name === 'valkey').pid;
      process.kill(valkey, 'SIGSTOP');
      await conditionBecomes('QueueReachable', { status: 'False' }).finally(() => process.kill(valkey, 'SIGCONT'));
      await conditionBecomes('QueueReachable', { status: 'True' });
      expect(await kubectl('get', 'events')).not.toMatch(/Pool hls: 2 to [01]/);

      await queue.pause();
      await replicasBecome('hls', 0);
      await queue.resume();
      await patch({ pools: { hls: null } });
      await conditionBecomes('Stalled', {
        status: 'True',
        reason: 'QueueNotServed',
        message: expect.stringContaining('hls'),
      });
      expect([await deployment('hls'), (await status()).pools.hls]).toEqual([undefined, undefined]);
    } finally {
      await queue.obliterate({ force: true });
      connection.disconnect();
    }
  });

  it('gives a cuda pool its GPU, and names each pool that cannot run', async () => {
    await plane.api.send('POST', '/apis/node.k8s.io/v1/runtimeclasses', {
      metadata: { name: 'nvidia' },
      handler: 'nvidia',
    });
    await patch({
      pools: {
        face: { device: 'cuda', minReplicas: 1 },
        broken: { queues: ['hls'], minReplicas: 1, env: [{ name: 'SAFELIGHT_MAX_TAGS', value: 'many' }] },
        typo: { queues: ['hls'], resources: { limit: {} } },
      },
    });
    const message =
      /Pool broken is crashing: .*SAFELIGHT_MAX_TAGS must be a number.*Pool face cannot be scheduled: .*nvidia.com\/gpu.*Pool typo was rejected: .*limit/s;
    await conditionBecomes('Ready', { status: 'False', message: expect.stringMatching(message) });
    expect((await deployment('face')).spec.template.spec).toMatchObject({
      runtimeClassName: 'nvidia',
      tolerations: [{ key: 'nvidia.com/gpu' }],
      containers: [{ image: 'safelight:0.3.0-cuda', resources: { limits: { 'nvidia.com/gpu': '1', memory: '2Gi' } } }],
    });
    await patch({
      pools: { face: { device: 'cpu', minReplicas: 0, scaleDownAfterSeconds: 0 }, broken: null, typo: null },
    });
    await conditionBecomes('Ready', { status: 'True' });
    expect((await deployment('face')).spec.template.spec.runtimeClassName).toBeUndefined();
  });

  it('pauses everything but the edge', async () => {
    await patch({ paused: true });
    await conditionBecomes('Paused', { status: 'True' });
    expect((await status()).awake).toBe('render=1');
    await patch({ paused: false });
    await conditionBecomes('Ready', { status: 'True' });
  });

  it('is taken over by its standby when the leader freezes', async () => {
    const frozen = await leader();
    frozen.child.kill('SIGSTOP');
    await patch({ pools: { spare: { queues: ['hls'] } } });
    await eventually(async () => expect(await deployment('spare')).toBeDefined()).finally(() =>
      frozen.child.kill('SIGCONT'),
    );
    expect((await leader()).name).not.toBe(frozen.name);
  });

  // Before the restart, as an API server refuses everyone until it has read its Roles.
  it('was never refused a write by its Role, which opens no other Secret', async () => {
    const refused = plane
      .operatorRequests()
      .filter(
        ({ responseStatus, verb }) =>
          responseStatus?.code === 403 && verb !== 'watch' && verb !== 'get' && verb !== 'list',
      );
    expect(refused).toEqual([]);
    await expect(
      kubectl('get', 'secret', 'safelight-passwords', '--as', 'system:serviceaccount:media:safelight-operator'),
    ).rejects.toThrow(/forbidden/);
  });

  it('survives a restart of the API server, after which its watches are too old', async () => {
    const pids = () => kubelet.ready('operator').map(({ child }) => child.pid);
    const before = pids();
    const seen = plane.operatorRequests().length;
    process.kill(plane.data.read('run/processes.json').find(({ name }) => name === 'apiserver').pid, 'SIGKILL');
    await eventually(() => patch({ pools: { spare: null } }));
    await eventually(async () => expect(await deployment('spare')).toBeUndefined());
    expect(pids()).toEqual(before);
    // Only a 410 makes it list again.
    expect(
      plane
        .operatorRequests()
        .slice(seen)
        .map(({ verb }) => verb),
    ).toContain('list');
  });
});

describe('helm', () => {
  it('takes patched fields back in an upgrade, and removes the pools in an uninstall', async () => {
    await plane.helm('upgrade', 'safelight', chart, '-n', 'media', '-f', valuesFile, '--force-conflicts');
    await eventually(async () => expect(await deployment('hls')).toBeDefined());
    await plane.helm('uninstall', 'safelight', '-n', 'media');
    await eventually(async () => expect((await api.list('Deployment')).items).toEqual([]), 100);
    await eventually(async () => expect((await api.list('Pod')).items).toEqual([]));
    expect([...kubelet.pods.values()].filter(({ killed }) => killed)).toEqual([]);
  });
});
