import { once } from 'node:events';
import { createServer } from 'node:https';
import { setTimeout as sleep } from 'node:timers/promises';
import { LoadReader } from '#jobs';
import { audit } from '../faults/chaos/audit.js';
import { Traffic } from '../faults/chaos/traffic.js';
import { selfSigned } from '../support/certificate.js';
import { eventually } from '../support/eventually.js';
import { nodeAddress } from './support/isolation.js';
import { Release, withIngress } from './support/release.js';

const release = new Release();
const two = { minReplicas: 2, maxReplicas: 2 };
const values = { ...withIngress, pipeline: { pools: { ...withIngress.pipeline.pools, core: two, render: two } } };
let stack, traffic, certificate;

const evict = ({ metadata: { name } }) =>
  release.api.send('POST', `${release.api.path('Pod')}/${name}/eviction`, {
    apiVersion: 'policy/v1',
    kind: 'Eviction',
    metadata: { name },
  });

/** Waits until the disruption is over and its pods have gone, and gives what has failed so far. */
async function failures() {
  await release.settle();

  await sleep(1000);
  return traffic.failures.splice(0);
}

beforeAll(async () => {
  const tenant = await release.tenant();
  await release.apply(values, '--force-conflicts');
  await release.settle();
  stack = await release.asStack();
  traffic = new Traffic([tenant], Math.random);
  await traffic.subscribe(nodeAddress);
  // Only settled uploads are rendered.
  for (let count = 0; count < 40; count++) await traffic.upload(tenant, count === 0);
  for (const { id } of traffic.uploads) await tenant.settled(id);
  traffic.start();
});
afterAll(async () => {
  await traffic?.stop();
  traffic?.close();
});

it('fails no request during a helm upgrade that replaces every pod of ours', async () => {
  const before = await Promise.all(['api', 'operator', 'safelight-operator'].map((name) => release.pods(name)));
  certificate = await selfSigned(release.folder, 'server', nodeAddress);
  await release.kubectl('create', 'configmap', 'our-ca', `--from-file=roots.pem=${certificate.certPath}`);
  await release.apply({ ...values, privateCa: { configMap: 'our-ca', key: 'roots.pem' } });
  expect(await failures()).toEqual([]);
  for (const { metadata } of before.flat()) expect(await release.api.get('Pod', metadata.name)).toBeUndefined();
});

it('trusts the private CA that the upgrade has brought', async () => {
  const server = createServer(certificate, (_, response) => response.end('trusted')).listen(0);
  await once(server, 'listening');
  const script = `console.log(await (await fetch('https://${nodeAddress}:${server.address().port}')).text())`;
  const answers = Promise.all(
    ['safelight-api', 'safelight-operator', 'main-render'].map((name) =>
      release.exec(`deploy/${name}`, 'node', '--input-type=module', '-e', script),
    ),
  );
  expect(await answers.finally(() => server.close())).toEqual(Array(3).fill('trusted\n'));
});

it.each(['api', 'edge'])('fails none while a pod of the %s is evicted, and refuses to lose both', async (name) => {
  const [first, second] = await release.pods(name);
  await eventually(() => evict(first));
  await expect(evict(second)).rejects.toThrow(/disruption budget/);
  if (name === 'edge') await release.condition('Evicted', { status: 'True', message: new RegExp(first.metadata.name) });
  expect(await failures()).toEqual([]);
});

it('fails none when a busy worker is deleted', async () => {
  const reader = new LoadReader(stack.settings.valkeyUrl, () => {});
  const batch = Promise.all(Array.from({ length: 20 }, () => traffic.upload(undefined, true)));
  const busy = await eventually(async () => {
    const [name] = [...(await reader.read()).workers].find(([name, { jobs }]) => /embedding/.test(name) && jobs > 0);
    return name;
  }).finally(() => reader.close());
  await release.kubectl('delete', 'pod', '--wait=false', busy, (await release.pods('core'))[0].metadata.name);
  await batch;
  expect(await failures()).toEqual([]);
});

it('has lost no job, and has charged and announced each upload once', async () => {
  await traffic.stop();

  expect(traffic.uploads.length).toBeGreaterThan(80);
  await audit(stack, traffic, traffic.uploads);
});
