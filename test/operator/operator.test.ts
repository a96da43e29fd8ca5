import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Queue } from 'bullmq';
import { Redis } from 'ioredis';
import { eventually } from '../support/eventually.js';
import { useServices } from '../support/services.js';
import { conditionBecomes as becomes } from './support/conditions.js';
import { chart, ControlPlane } from './support/control-plane.js';

// There is no node here, so no pod ever runs. The operators are processes, with the Role that the chart gives them.
let plane, api, valuesFile;
afterAll(() => plane?.stop());
const services = useServices();

const kubectl = (...args) => plane.kubectl('-n', 'media', ...args);
const patch = (spec) => kubectl('patch', 'mp', 'main', '--type', 'merge', '-p', JSON.stringify({ spec }));
const status = async () => (await api.get('MediaPipeline', 'main')).status;
const deployment = (pool) => api.get('Deployment', `main-${pool}`);
const replicasBecome = (pool, count) =>
  eventually(async () => expect((await deployment(pool)).spec.replicas).toBe(count));
const conditionBecomes = (type, expected) => becomes(api, type, expected);
const leader = async () => (await api.get('Lease', 'safelight-operator')).spec.holderIdentity;
const operators = ['first', 'second'];

beforeAll(async () => {
  plane = await new ControlPlane(join(services.folder, 'plane')).start();
  api = await plane.namespace('media');
  await api.create('Secret', {
    metadata: { name: 'ours' },
    stringData: { url: services.settings.SAFELIGHT_VALKEY_URL },
  });
  valuesFile = plane.file('values.json', { valkey: { enabled: false, external: { existingSecret: 'ours' } } });
  await plane.helm('install', 'safelight', chart, '-n', 'media', '-f', valuesFile);
  const kubeconfig = plane.kubeconfigFor('operator', await kubectl('create', 'token', 'safelight-operator'));
  for (const name of operators) await plane.startOperator(name, 'media', kubeconfig);
}, 1_200_000);

describe('the operator', () => {
  it('makes a Deployment and a disruption budget for each pool, and a Service for the edge', async () => {
    await conditionBecomes('Ready', { reason: 'BelowMinimum' });
    expect(await kubectl('get', 'mp')).toMatch(/main +False +BelowMinimum +0\/2 +0 +core=1,render=1/);
    for (const [kind, count] of Object.entries({ Deployment: 7, PodDisruptionBudget: 7, Service: 1 }))
      expect((await api.list(kind, 'safelight.dev/pipeline')).items).toHaveLength(count);
    const { resources } = (await deployment('embedding')).spec.template.spec.containers[0];
    expect(resources.requests).toEqual({ cpu: '2', memory: '3Gi', 'ephemeral-storage': '8Gi' });
  });

  it("takes the manual's kubectl commands", async () => {
    const [, change] = /^\$ kubectl patch mp main --type merge -p '(.*)'$/m.exec(
      readFileSync('docs/tuning.md', 'utf8'),
    );
    await kubectl('patch', 'mp', 'main', '--type', 'merge', '--dry-run=server', '-p', change);
    const [, heading] = /^\$ kubectl get mp\n(.*)/m.exec(readFileSync('docs/tuning.md', 'utf8'));
    expect((await kubectl('get', 'mp')).split('\n')[0].split(/ +/)).toEqual(heading.split(/ +/));
  });

  it('writes nothing but its Lease when nothing changes', async () => {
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
    const url = services.settings.SAFELIGHT_VALKEY_URL;
    const connection = new Redis(url);
    const queue = new Queue('hls', { connection, prefix: 'safelight' });
    try {
      await patch({ pools: { hls: { scaleDownAfterSeconds: 0 } } });
      await conditionBecomes('Ready', {});
      const hour = (opts) => ({ name: 'video', data: { id: 0, units: 3600 }, opts });
      await queue.addBulk([hour({}), hour({ priority: 5 }), hour({ delay: 3_600_000 })]);
      await replicasBecome('hls', 2);
      await queue.addBulk([hour({ delay: 200 })]);
      await replicasBecome('hls', 3);

      await patch({ pools: { hls: { maxReplicas: 2 } } });
      await conditionBecomes('ScalingLimited', { status: 'True', message: /hls/ });
      await eventually(async () =>
        expect((await status()).pools.hls).toMatchObject({
          replicas: 2,
          backlog: 3,
          drainSeconds: 5400,
          reason: expect.stringContaining('needs 3'),
        }),
      );

      const valkey = services.data.read('run/processes.json').find(({ name }) => name === 'valkey').pid;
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
        message: /hls/,
      });
      expect([await deployment('hls'), (await status()).pools.hls]).toEqual([undefined, undefined]);
    } finally {
      await queue.obliterate({ force: true });
      connection.disconnect();
    }
  });

  it('gives a cuda pool its GPU and the runtime class that the cluster has, and names a pool that is rejected', async () => {
    await plane.apply({
      apiVersion: 'node.k8s.io/v1',
      kind: 'RuntimeClass',
      metadata: { name: 'nvidia' },
      handler: 'nvidia',
    });
    await patch({ pools: { face: { device: 'cuda' }, typo: { queues: ['hls'], resources: { limit: {} } } } });
    await conditionBecomes('Ready', { reason: 'Rejected', message: /Pool typo was rejected: .*limit/s });
    expect((await deployment('face')).spec.template.spec).toMatchObject({
      runtimeClassName: 'nvidia',
      tolerations: [{ key: 'nvidia.com/gpu' }],
      containers: [{ image: 'safelight:0.3.0-cuda', resources: { limits: { 'nvidia.com/gpu': '1', memory: '2Gi' } } }],
    });
    await patch({ pools: { face: { device: 'cpu' }, typo: null } });
    await conditionBecomes('Stalled', { status: 'False' });
    expect((await deployment('face')).spec.template.spec.runtimeClassName).toBeUndefined();
  });

  it('pauses everything but the edge', async () => {
    await patch({ paused: true });
    await conditionBecomes('Paused', { status: 'True' });
    expect((await status()).awake).toBe('render=1');
    await patch({ paused: false });
    await conditionBecomes('Paused', { status: 'False' });
  });

  it('is taken over by its standby when the leader freezes', async () => {
    const frozen = await leader();
    process.kill(plane.pidOf(frozen), 'SIGSTOP');
    await patch({ pools: { spare: { queues: ['hls'] } } });
    await eventually(async () => expect(await deployment('spare')).toBeDefined()).finally(() =>
      process.kill(plane.pidOf(frozen), 'SIGCONT'),
    );
    expect(await leader()).not.toBe(frozen);
  });

  // Before the restart, as an API server refuses everyone until it has read its Roles.
  it('was never refused a write by its Role, which opens no other Secret', async () => {
    const refused = plane
      .operatorRequests()
      .filter(
        ({ annotations, verb }) =>
          annotations['authorization.k8s.io/decision'] !== 'allow' && !/watch|get|list/.test(verb),
      );
    expect(refused).toEqual([]);
    await expect(
      kubectl('get', 'secret', 'safelight-passwords', '--as', 'system:serviceaccount:media:safelight-operator'),
    ).rejects.toThrow(/forbidden/);
  });

  it('survives a restart of the API server, after which its watches are too old', async () => {
    const pids = () => operators.map((name) => plane.pidOf(name));
    const before = pids();
    const seen = plane.operatorRequests().length;
    process.kill(plane.pidOf('apiserver'), 'SIGKILL');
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
  });
});
