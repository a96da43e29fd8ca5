import { generateKeyPairSync, randomBytes } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { answers, DataFolder, freePort, Supervisor } from '#local-stack';
import { packageRoot } from '#platform';
import { KubeClient } from './kube-client.js';
import { toolFolder } from './tools.js';

export const chart = join(packageRoot, 'charts/safelight');
export const flags = (options: object) => Object.entries(options).map(([name, value]) => `--${name}=${value}`);

/** Enough to make pods, which then wait for a node. */
const withoutNodes = {
  apiserver: { 'advertise-address': '127.0.0.1', 'bind-address': '127.0.0.1', 'endpoint-reconciler-type': 'none' },
  controllers: {
    controllers: ['deployment', 'replicaset', 'statefulset', 'garbagecollector', 'serviceaccount', 'disruption'],
  },
};

/** Real etcd, kube-apiserver and kube-controller-manager. */
export class ControlPlane extends KubeClient {
  readonly data: DataFolder;
  readonly supervisor: Supervisor;
  server: string;

  constructor(folder: string) {
    super(join(folder, 'admin.kubeconfig'));
    this.data = new DataFolder(folder);
    this.supervisor = new Supervisor(this.data, () => {});
  }

  async start(more: { apiserver: object; controllers: object } = withoutNodes) {
    const bin = await toolFolder();
    const [etcdPort, peerPort, apiPort] = [await freePort(), await freePort(), await freePort()];
    const [etcd, peer] = [etcdPort, peerPort].map((port) => `http://127.0.0.1:${port}`);
    const token = randomBytes(16).toString('hex');
    const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
    const key = this.file('accounts.key', privateKey.export({ type: 'pkcs1', format: 'pem' }) as string);
    const audit = {
      apiVersion: 'audit.k8s.io/v1',
      kind: 'Policy',
      omitStages: ['RequestReceived'],
      rules: [{ level: 'Metadata', userGroups: ['system:serviceaccounts'] }],
    };
    this.server = `https://${more.apiserver['advertise-address']}:${apiPort}`;
    this.kubeconfigFor('admin', token);

    await this.supervisor.start({
      name: 'etcd',
      command: [
        join(bin, 'etcd'),
        ...flags({
          'data-dir': this.data.folder('etcd'),
          'listen-client-urls': etcd,
          'advertise-client-urls': etcd,
          'listen-peer-urls': peer,
          // It would otherwise wait for the disk behind every model that a pod downloads.
          'unsafe-no-fsync': true,
        }),
      ],
      isReady: () => answers(`${etcd}/health`),
    });
    await this.supervisor.start({
      name: 'apiserver',
      stopSignal: 'SIGKILL',
      command: [
        join(bin, 'kube-apiserver'),
        ...flags({
          'etcd-servers': etcd,
          'secure-port': apiPort,
          'cert-dir': this.data.folder('certs'),
          'token-auth-file': this.file('tokens.csv', `${token},admin,admin,system:masters`),
          'authorization-mode': 'RBAC',
          'enable-admission-plugins': 'OwnerReferencesPermissionEnforcement',
          'service-account-key-file': key,
          'service-account-signing-key-file': key,
          'service-account-issuer': 'https://127.0.0.1',
          'service-cluster-ip-range': '10.96.0.0/24',
          'audit-policy-file': this.file('audit.json', JSON.stringify(audit)),
          'audit-log-path': this.data.path('audit.log'),
          ...more.apiserver,
        }),
      ],
      isReady: () => this.isReady(),
    });
    await this.startController('controllers', 'kube-controller-manager', {
      'root-ca-file': this.data.path('certs/apiserver.crt'),
      ...more.controllers,
    });
    return this;
  }

  async startController(name: string, program: string, more: object = {}) {
    const options = { kubeconfig: this.kubeconfig, 'secure-port': 0, 'leader-elect': false, ...more };
    const command = [join(await toolFolder(), program), ...flags(options)];
    await this.supervisor.start({ name, command, isReady: async () => true });
  }

  isReady() {
    return this.kubectl('get', '--raw', '/readyz').then(
      () => true,
      () => false,
    );
  }

  pidOf(name: string) {
    return this.data.read('run/processes.json').find((program) => program.name === name).pid;
  }

  kubeconfigFor(name: string, token: string) {
    const cluster = { server: this.server, 'certificate-authority': this.data.path('certs/apiserver.crt') };
    const context = { cluster: 'test', user: 'test' };
    const config = {
      apiVersion: 'v1',
      kind: 'Config',
      clusters: [{ name: 'test', cluster }],
      users: [{ name: 'test', user: { token } }],
      contexts: [{ name: 'test', context }],
      'current-context': 'test',
    };
    return this.file(`${name}.kubeconfig`, JSON.stringify(config));
  }

  file(name: string, content: string | object) {
    const text = typeof content === 'string' ? content : JSON.stringify(content);
    writeFileSync(this.data.path(name), text, { mode: 0o600 });
    return this.data.path(name);
  }

  /** Every request that a service account has made: only the operator has one. */
  operatorRequests() {
    return readFileSync(this.data.path('audit.log'), 'utf8')
      .split('\n')
      .slice(0, -1)
      .map((line) => JSON.parse(line));
  }

  /** The operator, as a process beside the control plane. */
  async startOperator(name: string, namespace: string, kubeconfig = this.kubeconfig) {
    const port = await freePort();
    await this.supervisor.start({
      name,
      command: [process.execPath, join(packageRoot, 'dist/operator/main.js')],
      env: {
        KUBECONFIG: kubeconfig,
        SAFELIGHT_NAMESPACE: namespace,
        SAFELIGHT_POD_NAME: name,
        SAFELIGHT_OPS_PORT: String(port),
      },
      isReady: () => answers(`http://127.0.0.1:${port}/readyz`),
    });
  }

  async stop() {
    const others = (this.data.read('run/processes.json') ?? []).filter(({ name }) => !/etcd|apiserver/.test(name));
    for (const names of [others.map(({ name }) => name), ['apiserver'], ['etcd']]) await this.supervisor.stop(names);
  }
}
