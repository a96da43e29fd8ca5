import { existsSync, mkdirSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { defaultPools } from '#jobs';
import { packageRoot } from '#platform';
import { acquireLock, ensureEnvironment, LockHeld } from '#toolchain';
import type { DataFolder } from './data-folder.js';
import { freePort, loopback, obstacleTo } from './ports.js';
import { localEnvironments } from './services/environments.js';
import { milvus } from './services/milvus.js';
import { minio } from './services/minio.js';
import { postgres } from './services/postgres.js';
import { valkey } from './services/valkey.js';
import { answers, Supervisor } from './supervisor.js';

const services = [milvus, minio, valkey, postgres];

const worker = (pool: keyof typeof defaultPools): Record<string, string> => ({
  SAFELIGHT_QUEUES: defaultPools[pool].queues.join(),
  SAFELIGHT_CONCURRENCY: process.env.SAFELIGHT_CONCURRENCY || String(defaultPools[pool].concurrency),
});

/** These must be set before a process starts. The images set the same. */
const tuning = (prefix: string): Record<string, string> => ({
  // sharp runs on libuv's threads, of which there are four unless more are asked for.
  UV_THREADPOOL_SIZE: String(availableParallelism() + 6),
  // glibc's allocator either keeps what pictures have used for ever, or faults it in again for each one.
  LD_PRELOAD: join(prefix, 'lib/libjemalloc.so.2'),
  MALLOC_CONF: 'narenas:2,dirty_decay_ms:500,background_thread:true',
});

const programs = [
  // As in a cluster, only the pool of heavy models takes the GPU.
  { name: 'core', app: 'worker', env: { ...worker('core'), SAFELIGHT_DEVICE: 'cpu' } },
  { name: 'embedding', app: 'worker', env: worker('embedding') },
  // The other pools share a process, which saves a laptop some memory.
  {
    name: 'extras',
    app: 'worker',
    env: { SAFELIGHT_QUEUES: 'face,generation,hls', SAFELIGHT_CONCURRENCY: '2', SAFELIGHT_DEVICE: 'cpu' },
  },
  // V8 sizes its young generation by the machine, and would take 190 MB on a large one. A pod's limit has the same effect as this.
  {
    name: 'api',
    app: 'api',
    portOffset: 0,
    env: { NODE_OPTIONS: `--max-semi-space-size=16 ${process.env.NODE_OPTIONS ?? ''}` },
  },
  { name: 'edge', app: 'edge', portOffset: 1 },
];

/** The configured clamd, or else one that a distribution's package runs on this machine. */
export function clamdUrl(): string | undefined {
  const socket = ['/run/clamav/clamd.ctl', '/run/clamd.scan/clamd.sock', '/run/clamav/clamd.sock'].find((path) =>
    existsSync(path),
  );
  return process.env.SAFELIGHT_CLAMD_URL || (socket && `unix://${socket}`);
}

/** The services and programs of one data folder, on loopback. */
export class LocalStack {
  /** The variables that reach this stack's services. */
  readonly settings: Record<string, string> = {};
  private stopping?: Promise<void>;

  private constructor(
    readonly data: DataFolder,
    private readonly supervisor: Supervisor,
    private readonly unlock: () => void,
  ) {}

  /** Takes the data folder, and clears up after a run that was killed. */
  static async open(data: DataFolder, notify: (message: string) => void): Promise<LocalStack> {
    // PostgreSQL may run as another user, who must be able to pass through. What is inside is private.
    mkdirSync(dirname(data.root), { recursive: true });
    mkdirSync(data.root, { recursive: true, mode: 0o711 });
    const keepWaiting = (waitedMs: number): boolean => waitedMs < (data.read('run/stopping.json') ? 70_000 : 1500);
    const unlock = await acquireLock(data.path('lock'), keepWaiting).catch((error: unknown) => {
      if (!(error instanceof LockHeld)) throw error;
      throw new Error(
        `Safelight is already running on ${data.root}, as process ${error.pid}. Stop it, or choose another folder with --data`,
      );
    });
    const supervisor = new Supervisor(data, notify);
    data.remove('connection.json');
    await supervisor.endLeftovers();
    data.remove('run');
    return new LocalStack(data, supervisor, unlock);
  }

  /** Settles the public addresses. Called first, so that a taken port is reported before any download. */
  async usePort(port: number): Promise<{ baseUrl: string; cdnUrl: string }> {
    for (const [needed, user] of [
      [port, 'API'],
      [port + 1, 'edge'],
    ] as const) {
      const obstacle = await obstacleTo(needed);
      if (obstacle)
        throw new Error(
          `Port ${needed}, which the ${user} needs, ${obstacle}. With --port N, Safelight uses N and N+1`,
        );
    }
    const baseUrl = process.env.SAFELIGHT_BASE_URL || `http://${loopback}:${port}`;
    const cdnUrl = process.env.SAFELIGHT_CDN_URL || `http://${loopback}:${port + 1}`;
    Object.assign(this.settings, { SAFELIGHT_BASE_URL: baseUrl, SAFELIGHT_CDN_URL: cdnUrl });
    return { baseUrl, cdnUrl };
  }

  /** Installs and starts each service that no setting points elsewhere. */
  async startServices(): Promise<void> {
    this.settings.SAFELIGHT_ADMIN_KEY = process.env.SAFELIGHT_ADMIN_KEY || this.data.secret('adminKey');
    const local = [];
    for (const service of services.filter(({ urlVariable }) => !process.env[urlVariable])) {
      const bin = await ensureEnvironment(service.environment);
      local.push({ service, bin, port: service.usesSocket ? 0 : await this.portFor(service.name) });
    }
    await Promise.all(
      local.map(async ({ service, bin, port }) => {
        const { program, settings } = service.prepare({ bin, port, data: this.data });
        Object.assign(this.settings, settings);
        await this.supervisor.start({ ...program, name: service.name });
      }),
    );
    this.publish();
  }

  async startPrograms(port: number): Promise<void> {
    const bin = await ensureEnvironment(localEnvironments.media);
    const tools = {
      PATH: [bin, process.env.PATH].join(delimiter),
      SAFELIGHT_FONTS: process.env.SAFELIGHT_FONTS || join(bin, '../fonts'),
      SAFELIGHT_CLAMD_URL: clamdUrl() ?? '',
    };
    this.publish(tools);
    const shared = {
      ...tuning(dirname(bin)),
      ...this.settings,
      ...tools,
      SAFELIGHT_HOST: loopback,
      TMPDIR: this.data.folder('run/tmp'),
    };
    await Promise.all(
      programs.map(async ({ name, app, env, portOffset = 0 }) => {
        const opsPort = await this.portFor(name);
        await this.supervisor.start({
          name,
          command: [process.execPath, join(packageRoot, 'dist/apps', app, 'main.js')],
          env: { ...shared, ...env, SAFELIGHT_PORT: String(port + portOffset), SAFELIGHT_OPS_PORT: String(opsPort) },
          isReady: () => answers(`http://${loopback}:${opsPort}/readyz`),
          isAlive: () => answers(`http://${loopback}:${opsPort}/healthz`),
        });
      }),
    );
  }

  stop(): Promise<void> {
    return (this.stopping ??= (async () => {
      this.data.write('run/stopping.json', true);
      this.data.remove('connection.json');
      await this.supervisor.stop(programs.map(({ name }) => name));
      await this.supervisor.stop(services.map(({ name }) => name));
      this.data.remove('run');
      this.unlock();
    })());
  }

  /** For the commands that work on a running stack. */
  private publish(more = {}): void {
    const given = Object.entries(process.env).filter(([name]) => name.startsWith('SAFELIGHT_'));
    const fromEnvironment = Object.fromEntries(given) as Record<string, string>;
    this.data.write('run/settings.json', { ...fromEnvironment, ...this.settings, ...more });
  }

  /** The same port as last time, where it is free: presigned URLs and Prometheus targets hold them. */
  private async portFor(name: string): Promise<number> {
    const port = await freePort({ preferred: this.data.read('ports.json')?.[name] });
    this.data.write('ports.json', { ...this.data.read('ports.json'), [name]: port });
    return port;
  }
}
