import assert from 'node:assert/strict';
import { execFile, execFileSync, spawn, type ChildProcess } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { DataFolder, freePort } from '#local-stack';
import { Database, loadSettings, ObjectStore, packageRoot, settingsSchema, sql, type Sql } from '#platform';
import { allScopes, ApiKeys, Tenants } from '#tenants';
import { Client, request } from './client.js';
import { eventually, jobSeconds } from './eventually.js';

const cli = join(packageRoot, 'bin/safelight.js');

/** The caller's environment, less any setting that would point a test at a real deployment. */
export const cleanEnv = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(npm_|AWS_(?!CA_BUNDLE$)|SAFELIGHT_(?!CACHE$|MODELS$))/.test(name)),
);

export function safelight(args: string[], env = {}) {
  return new Promise<{ code: number; stdout: string; stderr: string }>((resolve) =>
    execFile(process.execPath, [cli, ...args], { env: { ...cleanEnv, ...env } }, (error, stdout, stderr) =>
      resolve({ code: Number(error?.code ?? 0), stdout, stderr }),
    ),
  );
}

/** A whole stack, started as a user starts it. */
export class Stack {
  readonly data: DataFolder;
  process?: ChildProcess;
  output = '';
  /** Of an earlier release, if that is what runs. */
  private program = cli;

  constructor(folder = join(mkdtempSync(join(tmpdir(), 'safelight-test-')), 'data')) {
    this.data = new DataFolder(folder);
  }

  async start({ env = {}, args = [] as string[], port = 0, program = cli, under = [] as string[] } = {}) {
    port ||= await freePort({ count: 2 });
    [this.output, this.program] = ['', program];
    const [command, ...rest] = [
      ...under,
      process.execPath,
      program,
      'up',
      '--data',
      this.data.root,
      '--port',
      String(port),
      ...args,
    ];
    this.process = spawn(command, rest, {
      env: { ...cleanEnv, ...env },
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    for (const stream of [this.process.stdout, this.process.stderr]) stream.on('data', (text) => (this.output += text));
    while (!this.output.includes(args.length > 0 ? 'The import has ended' : 'Ctrl-C stops it')) {
      if (this.process.exitCode !== null) throw new Error(`The stack did not start:\n${this.output}`);
      await sleep(50);
    }
    return this;
  }

  async stop(signal: NodeJS.Signals = 'SIGTERM') {
    if (this.process?.kill(signal)) await once(this.process, 'exit');
  }

  async destroy() {
    await this.stop();
    rmSync(join(this.data.root, '..'), { recursive: true, force: true, maxRetries: 5 });
  }

  /** Gives a folder that outlives the stack. */
  keepLogs() {
    const folder = mkdtempSync(join(tmpdir(), 'safelight-logs-'));
    cpSync(this.data.folder('logs'), folder, { recursive: true });
    return folder;
  }

  get connection() {
    return this.data.read('connection.json');
  }

  get settings() {
    return loadSettings(settingsSchema, this.data.read('run/settings.json'));
  }

  get objects() {
    return new ObjectStore(this.settings);
  }

  pidOf(name: string) {
    return this.data.read('run/processes.json').find((program) => program.name === name).pid;
  }

  admin(...args: string[]) {
    return safelight(['admin', '--data', this.data.root, ...args]);
  }

  async withDatabase<Result>(work: (database: Database) => Promise<Result>) {
    const database = new Database(this.settings);
    return work(database).finally(() => database.close());
  }

  query(statement: Sql) {
    return this.withDatabase((database) => database.rows<Record<string, unknown>>(statement));
  }

  /** How many times each usage type has been charged to an organization, but for those that are metered on a timer. */
  async charges({ connection }: Client) {
    const rows = await this.query(
      sql`SELECT type, count(*) FROM usage_entry WHERE tenant_id = ${connection.orgId} AND type NOT IN ('bandwidth', 'storage_month') GROUP BY type`,
    );
    return Object.fromEntries(rows.map(({ type, count }) => [type, count]));
  }

  async storedKeys({ connection }: Client) {
    return (await this.objects.list(`files/${connection.orgId}/`)).map(({ name }) => name);
  }

  /** Waits until an organization has no job left. */
  idle({ connection }: Client) {
    const open = sql`SELECT name, error FROM job WHERE tenant_id = ${connection.orgId} AND failed_at IS NULL`;
    return this.withDatabase((database) =>
      eventually(async () => assert.deepEqual(await database.rows(open), []), jobSeconds()),
    );
  }

  /** Makes a chore due, as if its interval had passed. */
  runScheduled(name: string) {
    return this.query(sql`DELETE FROM chore WHERE name = ${name}`);
  }

  /** Starts one more replica of the API or the edge, on the same services. */
  async replica(app: 'api' | 'edge', env = {}, port?: number) {
    port ??= await freePort();
    const child = spawn(process.execPath, [join(packageRoot, 'dist/apps', app, 'main.js')], {
      env: { ...cleanEnv, ...this.data.read('run/settings.json'), SAFELIGHT_PORT: String(port), ...env },
      stdio: 'ignore',
    });
    const url = `http://127.0.0.1:${port}`;
    await eventually(async () => assert.equal((await request(`${url}/readyz`)).status, 200));
    const stop = async (signal: NodeJS.Signals = 'SIGTERM') => void (child.kill(signal) && (await once(child, 'exit')));
    return { url, port, pid: child.pid, stop };
  }

  /** A new tenant with nothing in it. */
  async tenant(kind: 'organization' | 'personal' = 'organization', name: string = randomUUID()) {
    if (this.program !== cli) {
      const command = [this.program, 'admin', '--data', this.data.root, 'key', 'create', '--org', name, '--json'];
      return new Client({ ...this.connection, ...JSON.parse(execFileSync(process.execPath, command).toString()) });
    }
    return this.withDatabase(async (database) => {
      const key = await new ApiKeys(database).issue(await new Tenants(database).ensure({ kind, name }), 'test key', {
        scopes: allScopes,
      });
      return new Client({ ...this.connection, ...key });
    });
  }
}

/** The stack that all contract tests share. Each keeps to tenants of its own. Call it at the top of a file. */
export function sharedStack() {
  const stack = new Stack(process.env.TEST_STACK_FOLDER);
  // Its services never restart, so one pool serves the whole file.
  const database = new Database(stack.settings);
  stack.withDatabase = (work) => work(database);
  afterAll(() => database.close());
  return stack;
}

/** Small enough for tests to pass them cheaply. */
export const sharedLimits = {
  SAFELIGHT_MAX_UPLOAD_BYTES: String(40 * 1024 ** 2),
  SAFELIGHT_HASH_IN_REQUEST_BYTES: String(2 * 1024 ** 2),
  SAFELIGHT_MAX_FETCH_BYTES: String(5 * 1024 ** 2),
  SAFELIGHT_MAX_FETCH_SECONDS: '5',
  SAFELIGHT_MAX_GENERATION_SECONDS: '8',
  SAFELIGHT_REMOTE_SILENCE_SECONDS: '3',
  SAFELIGHT_UNSIGNED_RENDERS_PER_MINUTE: '100',
  // The tests' own servers. Those that must be refused listen on another loopback address.
  SAFELIGHT_ALLOW_PRIVATE_HOSTS: '127.0.0.1',
};
