import assert from 'node:assert/strict';
import { cpSync, existsSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { DataFolder } from '#local-stack';
import { cacheFolder } from '#platform/folders';
import type { KubeApi } from '../../../operator/src/runtime/kube-api.js';
import { chart } from '../../operator/support/control-plane.js';
import { KubeClient } from '../../operator/support/kube-client.js';
import { conditionBecomes } from '../../operator/support/conditions.js';
import { run, toolFolder } from '../../operator/support/tools.js';
import { Client, request } from '../../support/client.js';
import { eventually } from '../../support/eventually.js';
import { Stack } from '../../support/stack.js';
import { hubUrl } from './hub.js';
import { nodeAddress } from './isolation.js';

const urls = { baseUrl: 'http://api.example.test', cdnUrl: 'http://media.example.test' };

/** What a cluster with no internet needs, and nothing else. */
export const offline = {
  settings: { HF_ENDPOINT: hubUrl, SAFELIGHT_MODELS: '/models', SAFELIGHT_ALLOW_PRIVATE_HOSTS: nodeAddress },
  extraVolumes: [{ name: 'models', persistentVolumeClaim: { claimName: 'models', readOnly: true } }],
  extraVolumeMounts: [{ name: 'models', mountPath: '/models', readOnly: true }],
};

// The node's real cores could not carry more.
const pools = Object.fromEntries(
  ['core', 'render', 'embedding', 'cutout', 'face', 'hls'].map((pool) => [pool, { maxReplicas: 1 }]),
);
export const withIngress = {
  ...offline,
  ingress: { enabled: true, apiHost: new URL(urls.baseUrl).host, cdnHost: new URL(urls.cdnUrl).host },
  backup: { claim: 'backups' },
  pipeline: { pools },
};

/** The chart in one namespace of the cluster that `isolate` and `startNode` have made. */
export class Release {
  readonly folder = process.env.NODE_FOLDER;
  readonly cluster = new KubeClient(join(this.folder, 'admin.kubeconfig'));
  readonly api: KubeApi;

  constructor(readonly namespace = 'media') {
    this.api = this.cluster.apiOf(namespace);
  }

  kubectl(...args: string[]) {
    return this.cluster.kubectl('-n', this.namespace, ...args);
  }

  /** Runs commands as an operator would type them, in a folder that has the chart and `my-values.yaml`. */
  async shell(script: string) {
    const env = { ...this.cluster.env, PATH: `${await toolFolder()}:${process.env.PATH}` };
    return run('bash', ['-euo', 'pipefail', '-c', script], { env, cwd: this.folder });
  }

  /** The namespace, with a volume of the models that the hub's stand-in does not have. */
  async prepare() {
    const models = join(this.folder, 'models');
    if (!existsSync(models)) {
      mkdirSync(models);
      cpSync(join(cacheFolder(), 'test-models'), models, { recursive: true });
      // These come from PyPI.
      for (const owner of ['RapidAI', 'snakers4'])
        cpSync(join(cacheFolder(), 'models', owner), join(models, owner), { recursive: true });
      symlinkSync(dirname(chart), join(this.folder, 'charts'));
    }
    await this.cluster.namespace(this.namespace);
    const [volumeName, size] = [`models-${this.namespace}`, { storage: '1Gi' }];
    const common = { storageClassName: '', accessModes: ['ReadOnlyMany'] };
    await this.cluster.apply(
      {
        apiVersion: 'v1',
        kind: 'PersistentVolume',
        metadata: { name: volumeName },
        spec: { ...common, capacity: size, hostPath: { path: models } },
      },
      {
        apiVersion: 'v1',
        kind: 'PersistentVolumeClaim',
        metadata: { name: 'models', namespace: this.namespace },
        spec: { ...common, volumeName, resources: { requests: size } },
      },
    );
  }

  /** Installs or upgrades, and gives the notes. */
  async apply(values: object, ...more: string[]) {
    const file = join(this.folder, 'my-values.yaml');
    writeFileSync(file, JSON.stringify(values));
    await this.prepare();
    return this.cluster.helm('upgrade', '--install', 'safelight', chart, '-n', this.namespace, '-f', file, ...more);
  }

  /** Waits until every pod is of the latest spec and ready, and the others have gone. */
  async settle() {
    await eventually(async () => {
      for (const kind of ['deployments', 'statefulsets'])
        await this.kubectl('rollout', 'status', kind, '--timeout=20s');
      await this.condition('Reconciling', { status: 'False' }, 0);
      await this.condition('Ready', { status: 'True' }, 0);
      // kubectl lists a deleted pod as Completed, and not as Terminating, once its containers have ended.
      assert.ok((await this.api.list('Pod')).items.every(({ metadata }) => !metadata.deletionTimestamp));
    }, 480);
  }

  /** A new tenant, who comes through the ingress. */
  async tenant() {
    if (!(await this.kubectl('get', 'ingress', '-o', 'name').catch(() => ''))) {
      await this.apply(withIngress);
      await this.settle();
    }
    for (const url of Object.values(urls)) await eventually(async () => expectOk(await request(`${url}/readyz`)));
    const { connection } = await (await this.asStack()).tenant();
    return new Client({ ...connection, ...urls });
  }

  /** For looking into its database and its store. */
  async asStack() {
    const { data } = await this.api.get<{ data: Record<string, string> }>('Secret', 'safelight-connections');
    const settings = Object.entries(data).map(([name, value]) => [
      name,
      atob(value).replace(/\bsafelight-\w+(?=:\d)/, `$&.${this.namespace}.svc.cluster.local`),
    ]);
    const folder = new DataFolder(join(this.folder, this.namespace));
    folder.folder('run');
    folder.write('run/settings.json', Object.fromEntries(settings));
    return new Stack(folder.root);
  }

  patch(spec: object) {
    return this.kubectl('patch', 'mp', 'main', '--type', 'merge', '-p', JSON.stringify({ spec }));
  }

  /** Those of a component or a pool that are not stopping. */
  async pods(name: string) {
    const { items } = await this.api.list('Pod');
    return items.filter(
      ({ metadata }) => !metadata.deletionTimestamp && Object.values(metadata.labels ?? {}).includes(name),
    );
  }

  exec(workload: string, ...command: string[]) {
    return this.kubectl('exec', workload, '--', ...command);
  }

  condition(type: string, expected: object, limitSeconds?: number) {
    return conditionBecomes(this.api, type, expected, limitSeconds);
  }
}

const expectOk = ({ status }: { status: number }) => assert.equal(status, 200);
