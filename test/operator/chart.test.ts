import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { validate } from 'dockerfile-utils';
import { findProgram } from '#toolchain';
import { containerOf, renderChart } from '../support/chart.js';
import { unpackDebian } from '../support/debian.js';
import { eventually } from '../support/eventually.js';
import { chart, ControlPlane } from './support/control-plane.js';
import { run, tool, toolFolder } from './support/tools.js';

const folder = mkdtempSync(join(tmpdir(), 'safelight-chart-'));
const plane = new ControlPlane(folder);
let api;

const ingress = [
  '--set',
  'ingress.enabled=true,ingress.apiHost=api.test,ingress.cdnHost=cdn.test,ingress.storageHost=s3.test,ingress.tlsSecretName=tls',
];
// As it is released.
const archive = (await tool('helm', ['package', chart, '-d', folder])).trim().split(' ').at(-1);
const install = (...more) =>
  plane.helm('upgrade', '--install', 'safelight', archive, '-n', 'media', ...ingress, ...more);
const connections = async () =>
  Object.fromEntries(
    Object.entries((await api.get('Secret', 'safelight-connections')).data).map(([key, value]) => [key, atob(value)]),
  );

beforeAll(async () => {
  await plane.start();
  api = await plane.namespace('media');
  await install(
    '--set',
    'modelCache.persistence.enabled=true,settings.SAFELIGHT_MAX_UPLOAD_BYTES=10000000000',
    '--set',
    'generation.url=http://painter.test/v1,generation.models.lite=small,generation.sizes={512x512,768x512}',
  );
}, 1_200_000);

afterAll(async () => {
  await plane.stop();
  rmSync(folder, { recursive: true, force: true });
});

describe('the chart, with its bundled services', () => {
  it('has every pod admitted at the restricted level', async () => {
    const components = async () =>
      (await api.list('Pod')).items.map(({ metadata }) => metadata.labels['app.kubernetes.io/component']).sort();
    await eventually(async () =>
      expect(await components()).toEqual([
        'api',
        'api',
        'clamav',
        'milvus',
        'minio',
        'operator',
        'postgresql',
        'valkey',
      ]),
    );
  });

  it('routes each host, and tells the programs their addresses', async () => {
    const rules = await plane.kubectl(
      '-n',
      'media',
      'get',
      'ingress',
      '-o',
      'jsonpath={range ..rules[*]}{.host}={..service.name} {end}',
    );
    expect(rules).toBe('api.test=safelight-api cdn.test=main-render s3.test=safelight-minio ');
    expect(await connections()).toMatchObject({
      SAFELIGHT_CDN_URL: 'https://cdn.test',
      SAFELIGHT_GENERATION_URL: 'http://painter.test/v1',
      SAFELIGHT_GENERATION_MODELS: '{"lite":"small"}',
      SAFELIGHT_GENERATION_SIZES: '512x512,768x512',
      SAFELIGHT_S3_PUBLIC_URL: 'https://s3.test',
      SAFELIGHT_MILVUS_TOKEN: expect.stringMatching(/^root:\w{32}$/),
      SAFELIGHT_MAX_UPLOAD_BYTES: '10000000000',
      SAFELIGHT_DATABASE_URL: expect.stringMatching(/^postgres:\/\/safelight:\w{32}@safelight-postgresql:5432/),
    });
  });

  it('keeps its passwords through an upgrade, and its data through an uninstall', async () => {
    const secrets = async () =>
      Object.entries(await connections()).filter(([name]) => /DATABASE|VALKEY|SECRET|TOKEN/.test(name));
    const before = await secrets();
    await install();
    expect(await secrets()).toEqual(before);
    await plane.helm('uninstall', 'safelight', '-n', 'media');
    await eventually(async () => expect((await api.list('Pod')).items).toEqual([]));
    const claims = JSON.parse(await plane.kubectl('-n', 'media', 'get', 'pvc', '-o', 'json')).items;
    expect(
      claims.filter(({ metadata }) => metadata.name.startsWith('data-') && !metadata.deletionTimestamp),
    ).toHaveLength(5);
    await install();
    expect(await secrets()).toEqual(before);
  });

  it('takes a larger volume once its claim has been grown, which it asks for', async () => {
    const larger = ['--set', 'valkey.storage.size=1024Gi'];
    const claim = 'data-safelight-valkey-0';
    const [, patch] = /Grow the volume first: kubectl -n media patch pvc \S+ -p '(.*)'/.exec(
      await install(...larger).catch(String),
    );
    // No volume is ever bound here, and only a bound claim can be patched. So it is made anew at that size.
    const { spec } = JSON.parse(await plane.kubectl('-n', 'media', 'get', 'pvc', claim, '-o', 'json'));
    await plane.kubectl('-n', 'media', 'patch', 'pvc', claim, '-p', '{"metadata":{"finalizers":null}}');
    await plane.kubectl('-n', 'media', 'delete', 'pvc', claim);
    const metadata = { name: claim, namespace: 'media' };
    await plane.apply({
      apiVersion: 'v1',
      kind: 'PersistentVolumeClaim',
      metadata,
      spec: { ...spec, ...JSON.parse(patch).spec },
    });
    expect(await install(...larger)).toContain('STATUS: deployed');
  });

  it.each([
    ['api.replica=2', /replica/],
    ['pipeline.pools.embedding.device=tpu', /device/],
    ['postgresql.enabled=false', /needs postgresql.external.url or an existingSecret/],
    ['minio.enabled=false,minio.external.url=http://s3', /needs minio.external.existingSecret/],
    ['seaweedfs.enabled=true', /also set minio.enabled to false/],
    ['gateway.enabled=true', /gateway.parentRefs is needed/],
    ['valkey.external.url=redis://x', /also set valkey.enabled to false/],
  ])('refuses %s', (value, message) => expect(plane.helm('template', chart, '--set', value)).rejects.toThrow(message));

  it('passes helm lint, and its alerts pass promtool', async () => {
    expect(await plane.helm('lint', '--strict', chart)).toContain('0 chart(s) failed');
    const promtool =
      findProgram('promtool') ?? `${unpackDebian('promtool', ['~n^prometheus$|~n^promtool$'])}/usr/bin/promtool`;
    expect(await run(promtool, ['test', 'rules', 'test/operator/alerts.yaml'])).toContain('SUCCESS');
    const rules = await plane.helm(
      'template',
      chart,
      '-n',
      'media',
      '--api-versions',
      'monitoring.coreos.com/v1/PrometheusRule',
    );
    expect(rules).toContain('safelight_operator_leader{namespace="media"}');
  });
});

describe('the chart, as a tool that only renders it sees it', () => {
  const own = { existingSecret: 'ours' };

  it('is the same each time when the passwords are in a Secret of your own, and is admitted', async () => {
    const values = {
      postgresql: own,
      valkey: own,
      minio: { enabled: false },
      seaweedfs: { ...own, enabled: true },
      milvus: own,
      clamav: { signatures: { existingClaim: 'signatures' } },
    };
    const objects = await renderChart(values);
    expect(await renderChart(values)).toEqual(objects);
    const keysOf = (env) =>
      env.flatMap(({ valueFrom }) => (valueFrom?.secretKeyRef?.name === 'ours' ? valueFrom.secretKeyRef.key : []));
    for (const name of ['postgresql', 'valkey', 'seaweedfs', 'milvus'])
      expect(keysOf(containerOf(objects[`StatefulSet/safelight-${name}`]).env)).toEqual([name]);
    for (const { env } of [containerOf(objects['Deployment/safelight-api']), objects['MediaPipeline/main'].spec])
      expect(keysOf(env)).toEqual(['postgresql', 'valkey', 'seaweedfs', 'milvus']);
    expect(
      objects['Role/safelight-operator'].rules.find(({ resources }) => resources[0] === 'secrets').resourceNames,
    ).toContain('ours');

    await plane.namespace('rendered');
    const list = plane.file(
      'rendered.json',
      JSON.stringify({
        apiVersion: 'v1',
        kind: 'List',
        items: Object.values(objects).filter(({ kind }) => !/^(MediaPipeline|Pod)$/.test(kind)),
      }),
    );
    expect(
      await plane.kubectl('-n', 'rendered', 'apply', '--dry-run=server', '--warnings-as-errors', '-f', list),
    ).toContain('safelight-seaweedfs created');
  });

  it('routes through the Gateway API, and keeps the store private unless it is given a host', async () => {
    const gateway = { enabled: true, parentRefs: [{ name: 'public' }], apiHost: 'api.test', cdnHost: 'cdn.test' };
    const objects = await renderChart({ gateway });
    expect(
      Object.values(objects)
        .filter(({ kind }) => kind === 'HTTPRoute')
        .map(({ spec }) => [spec.hostnames, spec.rules[0].backendRefs]),
    ).toEqual([
      [['api.test'], [{ name: 'safelight-api', port: 80 }]],
      [['cdn.test'], [{ name: 'main-render', port: 80 }]],
    ]);
    const { SAFELIGHT_BASE_URL: api, SAFELIGHT_S3_PUBLIC_URL: storage } = objects['Secret/safelight-connections'].data;
    expect([atob(api), storage]).toEqual(['https://api.test', '']);
    const clientsOf = (rendered, name) =>
      rendered[`NetworkPolicy/safelight-${name}`].spec.ingress[0].from?.[0].podSelector.matchExpressions[0].values;
    // The doctor runs in the API's pod.
    expect([clientsOf(objects, 'minio'), clientsOf(objects, 'clamav')]).toEqual([
      ['api', 'edge', 'worker', 'backup'],
      ['api', 'worker'],
    ]);
    expect(clientsOf(await renderChart({ gateway: { ...gateway, storageHost: 's3.test' } }), 'minio')).toBeUndefined();
  });

  it("gives GKE's Gateway its policies in place of time-outs", async () => {
    const gateway = { enabled: true, parentRefs: [{ name: 'public' }], apiHost: 'api.test', cdnHost: 'cdn.test' };
    const objects = await renderChart({ gateway }, 'networking.gke.io/v1/GCPBackendPolicy');
    expect(objects['HTTPRoute/safelight-cdn'].spec.rules[0].timeouts).toBeUndefined();
    for (const kind of ['GCPBackendPolicy', 'HealthCheckPolicy'])
      expect(objects[`${kind}/safelight-cdn`].spec.targetRef.name).toBe('main-render');
  });

  it('leaves the user ids to OpenShift', async () => {
    const values = { backup: { claim: 'backups' } };
    expect(JSON.stringify(await renderChart(values))).toMatch(/runAsUser/);
    expect(JSON.stringify(await renderChart(values, 'security.openshift.io/v1'))).not.toMatch(
      /runAs(User|Group)|fsGroup"/,
    );
  });

  it('keeps every pod of our image to the nodes that can run it', async () => {
    const objects = await renderChart({ image: { architecture: 'amd64' }, backup: { claim: 'backups' } });
    const ours = Object.values(objects)
      .map(({ spec }) => (spec?.jobTemplate?.spec ?? spec)?.template?.spec ?? spec)
      .filter((spec) => JSON.stringify(spec ?? '').includes('"image":"safelight:'));
    expect(ours.map(({ nodeSelector }) => nodeSelector)).toEqual(Array(6).fill({ 'kubernetes.io/arch': 'amd64' }));
  });

  it('gives the programs a cloud identity in place of keys', async () => {
    const annotations = { 'eks.amazonaws.com/role-arn': 'arn:aws:iam::1:role/media' };
    const minio = { enabled: false, external: { url: 'https://s3.test', workloadIdentity: true } };
    const objects = await renderChart({ minio, serviceAccount: { annotations } });
    expect(objects['ServiceAccount/safelight-programs'].metadata.annotations).toEqual(annotations);
    for (const { spec } of [objects['Deployment/safelight-api'].spec.template, objects['MediaPipeline/main']])
      expect(spec.serviceAccountName).toBe('safelight-programs');
    expect(JSON.stringify(objects)).not.toContain('SAFELIGHT_S3_SECRET_KEY');
  });
});

describe('the resource', () => {
  const create = (pools, name = 'trial') =>
    api.send('POST', `${api.path('MediaPipeline')}?dryRun=All`, {
      apiVersion: 'safelight.dev/v1alpha1',
      kind: 'MediaPipeline',
      metadata: { name },
      spec: { image: 'i', connectionSecret: 's', pools },
    });

  it('has defaults and descriptions', async () => {
    expect((await create({ face: {} })).spec).toMatchObject({
      gpu: { resourceName: 'nvidia.com/gpu' },
      pools: { face: { minReplicas: 0, device: 'cpu', scaleDownAfterSeconds: 300 } },
    });
    expect(await plane.kubectl('explain', 'mp.spec.pools.targetDrainSeconds')).toContain('finish the waiting work');
  });

  it.each([
    [{ face: { minReplicas: 5, maxReplicas: 2 } }, /minReplicas must not be greater than maxReplicas/],
    [{ mine: {} }, /a pool needs queues unless/],
    [{ Bad_Name: { queues: ['hls'] } }, /a pool name must be/],
    [{ render: {} }, /the edge needs minReplicas/],
    [{ mixed: { minReplicas: 1, queues: ['render', 'hls'] } }, /can serve no other queue/],
    [{ mine: { queues: ['nope'] } }, /Unsupported value: "nope"/],
  ])('rejects the pools %j', (pools, message) => expect(create(pools)).rejects.toThrow(message));

  it('rejects a name that no Service could carry', () =>
    expect(create({}, 'a.b')).rejects.toThrow(/must start with a letter/));
});

describe('the images', () => {
  const files = readdirSync('docker').map((name) => `docker/${name}`);

  it.each(files.filter((name) => name.includes('Dockerfile')))('%s lints clean', (file) => {
    expect(validate(readFileSync(file, 'utf8'))).toEqual([]);
  });

  it('have a release workflow that passes actionlint', async () => {
    const flags = ['-shellcheck', join(await toolFolder(), 'shellcheck')];
    expect(await tool('actionlint', [...flags, '.github/workflows/release.yml'])).toBe('');
  });

  it('have scripts that pass ShellCheck', async () => {
    expect(
      await tool('shellcheck', [
        ...files.filter((name) => name.endsWith('.sh')),
        '.ci/run',
        `${chart}/files/clamav.sh`,
        'test/cluster/support/machine.sh',
      ]),
    ).toBe('');
  });
});
