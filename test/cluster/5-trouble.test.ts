import { eicar } from '../support/clamd.js';
import { eventually } from '../support/eventually.js';
import { jpeg } from '../support/pictures.js';
import { Release, withIngress } from './support/release.js';

const release = new Release();
const extra = (more) => ({ queues: ['generation'], minReplicas: 1, terminationGraceSeconds: 15, ...more });
let tenant;

beforeAll(async () => {
  tenant = await release.tenant();
  await release.apply(withIngress, '--force-conflicts');
  const idle = { scaleDownAfterSeconds: 0 };
  await release.patch({ pools: { embedding: idle, face: idle, cutout: idle, hls: idle } });
});
afterEach(() => release.condition('Ready', { status: 'True' }));

it('names an image that is missing, and serves on with the pods that it has', async () => {
  const { image } = (await release.api.get('MediaPipeline', 'main')).spec;
  await release.patch({ image: 'safelight:misspelt' });
  await release.condition('Ready', { reason: 'CannotStart', message: /Pool core cannot start: .*safelight:misspelt/ });
  expect(await release.kubectl('get', 'mp')).toMatch(/main +False +CannotStart/);
  expect((await tenant.picture(await tenant.store(await jpeg()), 'w=32')).width).toBe(32);
  await release.patch({ image });
});

it('names a pod that cannot be scheduled, which for a GPU needs no runtime class', async () => {
  await release.patch({ pools: { gpu: extra({ device: 'cuda' }) } });
  await release.condition('Scheduled', { message: /^Pool gpu waits for a node: .*Insufficient nvidia.com\/gpu/ });
  await release.condition('Ready', { status: 'False', message: /gpu/ });
  await release.patch({ pools: { gpu: null } });
});

it('names a pod that is evicted, and one that runs out of memory', async () => {
  const small = extra({ resources: { limits: { memory: '64Mi' } } });
  await release.patch({ pools: { full: extra({ tmpSizeLimit: '1Mi' }), small } });
  await release.condition('Ready', { reason: 'Crashing', message: /Pool small is crashing: .*memory/ });
  await release.patch({ pools: { small: null } });
  await eventually(() => release.exec('deploy/main-full', 'dd', 'if=/dev/zero', 'of=/tmp/large', 'bs=1M', 'count=5'));
  await release.condition('Evicted', { status: 'True', message: /Pool full .*"tmp" exceeds the limit "1Mi"/ });
  expect(await release.kubectl('get', 'mp')).toMatch(/main +\w+ +Evicted/);
  await release.patch({ pools: { full: null } });
});

it('says that clamd is missing, holds uploads back, and goes on when it comes', async () => {
  await release.kubectl('scale', 'statefulset/safelight-clamav', '--replicas=0');
  await release.kubectl('wait', 'pod/safelight-clamav-0', '--for=delete', '--timeout=2m');
  const { id } = (await tenant.send(eicar)).body;
  await release.condition('Ready', { status: 'False', message: /cannot reach clamd.*signatures/ });
  await release.kubectl('scale', 'statefulset/safelight-clamav', '--replicas=1');
  expect((await tenant.settled(id)).status).toBe('infected');
});
