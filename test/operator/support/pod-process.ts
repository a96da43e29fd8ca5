import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { answers } from '#local-stack';
import { eventually } from '../../support/eventually.js';
import type { ControlPlane } from './control-plane.js';
import type { Images } from './kubelet.js';
import { run } from './tools.js';

/** A Kubernetes quantity, such as 500m or 2Gi, as a number. */
export const amountOf = (quantity: string) =>
  parseFloat(quantity) * { '': 1, m: 1e-3, Mi: 2 ** 20, Gi: 2 ** 30 }[quantity.replace(/^[\d.]+/, '')];

/** A pod, run as a process with the command and environment of its spec and nothing else. */
export class PodProcess {
  ready = false;
  stopping?: Promise<void>;
  output = '';
  child?: ChildProcess;
  env: Record<string, string>;
  readonly startedAt = Date.now();
  endedAt?: number;
  /** It outlasted its grace period. */
  killed = false;

  constructor(
    protected readonly plane: ControlPlane,
    readonly pod,
    readonly ip: string,
    protected readonly image: Images[string] | undefined,
  ) {
    // After a subclass has set its own fields.
    queueMicrotask(() => this.live().catch((error) => (this.output += error.stack)));
  }

  get name(): string {
    return this.pod.metadata.name;
  }

  /** As `kubectl exec` would. */
  exec(...command: string[]) {
    return run('env', ['-i', ...Object.entries(this.env).map((pair) => pair.join('=')), ...command], {
      cwd: this.image.folder,
    });
  }

  stop(graceSeconds: number) {
    if (graceSeconds === 0) this.child?.kill('SIGKILL');
    return (this.stopping ??= (async () => {
      const timer = setTimeout(() => (this.killed = this.child?.kill('SIGKILL')), graceSeconds * 1000);
      await sleep(Math.min(graceSeconds, this.pod.spec.containers[0].lifecycle?.preStop?.sleep?.seconds ?? 0) * 1000);
      if (this.child?.kill('SIGTERM')) await once(this.child, 'exit');
      clearTimeout(timer);
      this.endedAt = Date.now();
    })());
  }

  private async live() {
    const { initContainers = [], containers } = this.pod.spec;
    if (!this.image)
      return this.report({
        state: { waiting: { reason: 'ImagePullBackOff', message: `no image ${containers[0].image}` } },
      });
    for (let restarts = 0; !this.stopping; restarts++) {
      let exitCode = 0;
      for (const container of [...initContainers, ...containers])
        if (exitCode === 0) exitCode = await this.runContainer(container);
      if (this.stopping) return;
      await this.report({
        state: { waiting: { reason: 'CrashLoopBackOff' } },
        lastState: { terminated: { exitCode, message: this.output.slice(-2048) } },
      });
      await sleep(2000 * 2 ** restarts, undefined, { ref: false });
    }
  }

  private async runContainer(container) {
    this.env = await eventually(() => this.environmentOf(container));
    if (this.stopping) return 1;
    const child = (this.child = await this.launch(container));
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (this.output += text));
    const exit = once(child, 'close');
    const probe = container.readinessProbe?.httpGet;
    const port = container.ports?.find(({ name }) => name === probe?.port)?.containerPort;
    while (probe && child.exitCode === null && child.signalCode === null && !this.ready) {
      if (await answers(`http://${this.ip}:${port}${probe.path}`))
        await this.report({ ready: true, state: { running: {} } });
      else await sleep(200);
    }
    const [code] = await exit;
    this.ready = false;
    return code ?? 137;
  }

  protected async launch(container): Promise<ChildProcess> {
    const home = this.plane.data.folder(`pods/${this.name}`);
    const token = await this.accountToken();
    // What an image and volumes would give it, as far as a process can have them.
    this.env = {
      PATH: `${dirname(process.execPath)}:${process.env.PATH}`,
      HOME: home,
      TMPDIR: home,
      NODE_COMPILE_CACHE: this.plane.data.path('compiled'),
      ...this.env,
      ...(this.env.SAFELIGHT_CACHE && { SAFELIGHT_CACHE: home }),
      ...(token && { KUBECONFIG: this.plane.kubeconfigFor(this.name, token) }),
    };
    const command = this.image.command ?? container.args;
    return spawn('setpriv', ['--pdeathsig', 'KILL', ...command], { cwd: this.image.folder, env: this.env });
  }

  protected read(kind: 'secrets' | 'configmaps', name: string): Promise<Record<string, string>> {
    const decode = kind === 'secrets' ? atob : String;
    return this.plane.api
      .send<{ data }>('GET', `/api/v1/namespaces/${this.pod.metadata.namespace}/${kind}/${name}`)
      .then(({ data }) => Object.fromEntries(Object.entries<string>(data).map(([key, value]) => [key, decode(value)])));
  }

  protected async accountToken(): Promise<string | undefined> {
    const { metadata, spec } = this.pod;
    if (spec.automountServiceAccountToken === false) return undefined;
    const path = `/api/v1/namespaces/${metadata.namespace}/serviceaccounts/${spec.serviceAccountName}/token`;
    return (await this.plane.api.send<{ status }>('POST', path, { spec: {} })).status.token;
  }

  private async environmentOf({ envFrom = [], env = [], resources }) {
    const variables: Record<string, string> = {};
    for (const { secretRef } of envFrom) Object.assign(variables, await this.read('secrets', secretRef.name));
    for (const { name, value = '', valueFrom: { fieldRef, secretKeyRef, resourceFieldRef } = {} } of env) {
      if (fieldRef) variables[name] = this.pod.metadata[fieldRef.fieldPath.replace('metadata.', '')];
      else if (secretKeyRef) variables[name] = (await this.read('secrets', secretKeyRef.name))[secretKeyRef.key];
      else if (resourceFieldRef)
        variables[name] = String(Math.ceil(amountOf(resources[resourceFieldRef.resource.split('.')[0]].cpu)));
      // Pods share this machine's network, so "every address" is the pod's own, in the loopback range.
      else variables[name] = value === '::' ? this.ip : value;
    }
    return variables;
  }

  private async report({ ready = false, ...rest }) {
    const { metadata, spec } = this.pod;
    const [{ name, image }] = spec.containers;
    const status = {
      phase: 'Running',
      podIP: this.ip,
      podIPs: [{ ip: this.ip }],
      conditions: [{ type: 'Ready', status: ready ? 'True' : 'False', lastTransitionTime: new Date().toISOString() }],
      containerStatuses: [{ name, image, imageID: '', restartCount: 0, ready, ...rest }],
    };
    const path = `/api/v1/namespaces/${metadata.namespace}/pods/${metadata.name}/status`;
    await eventually(
      () => this.stopping ?? this.plane.api.send('PATCH', path, { status }, 'application/merge-patch+json'),
    );
    this.ready = ready;
  }
}
