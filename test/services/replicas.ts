import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { Redis } from 'ioredis';
import pg from 'pg';
import { DataFolder, freePort, localEnvironments, postgres, Supervisor } from '#local-stack';
import { ensureEnvironment } from '#toolchain';
import { eventually } from '../support/eventually.js';
import { postgresPrograms } from '../support/postgres.js';

export async function ask(url: string, statement: string) {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query(statement).finally(() => client.end())).rows;
}

/** Servers of PostgreSQL 15 and of Valkey, each of which may follow another. */
export class Replicas {
  private readonly started: [Supervisor, string][] = [];

  constructor(private readonly folder: string) {}

  async postgres(primary?: { url: string }) {
    const [bin, port, data] = [await postgresPrograms(15), await freePort(), this.newFolder()];
    if (primary) {
      const copy = ['--write-recovery-conf', '--checkpoint=fast', '-d', primary.url, '-D', data.path('postgres')];
      execFileSync(join(bin, 'pg_basebackup'), copy);
      if (process.getuid() === 0) execFileSync('chown', ['-R', '65534:65534', data.path('postgres')]);
    }
    const { program, settings } = postgres.prepare({ bin, port, data });
    const url = primary?.url.replace(/:\d+\//, `:${port}/`) ?? settings.SAFELIGHT_DATABASE_URL;
    const stop = await this.start(data, { ...program, name: 'postgres' });

    /** Once it has all that its primary has written. */
    async function promote() {
      const [{ at }] = await ask(primary.url, 'SELECT pg_current_wal_lsn() AS at');
      await eventually(async () =>
        expect(await ask(url, `SELECT pg_last_wal_replay_lsn() >= '${at}' AS ok`)).toEqual([{ ok: true }]),
      );
      await ask(url, 'SELECT pg_promote()');
    }
    /** It refuses writes from now on, and keeps its connections. */
    async function fence() {
      await ask(url, 'ALTER SYSTEM SET default_transaction_read_only = on');
      await ask(url, 'SELECT pg_reload_conf()');
    }
    return { url, port, promote, fence, stop };
  }

  async valkey(primary?: { port: number }) {
    const [bin, port, data] = [await ensureEnvironment(localEnvironments.stores), await freePort(), this.newFolder()];
    const options = `--bind 127.0.0.1 --port ${port} --repl-diskless-sync-delay 0 --dir ${data.root}`.split(' ');
    const send = (...command: [string, ...string[]]) => {
      const connection = new Redis(port, '127.0.0.1', { maxRetriesPerRequest: 0 }).on('error', () => undefined);
      return connection.call(...command).finally(() => connection.disconnect());
    };
    const isReady = () => send('PING').then(Boolean, () => false);
    await this.start(data, { name: 'valkey', command: [join(bin, 'valkey-server'), ...options], isReady });
    const follow = (other: { port: number }) => send('REPLICAOF', '127.0.0.1', String(other.port));
    if (primary) {
      await follow(primary);
      await eventually(async () => expect(await send('INFO')).toContain('master_link_status:up'));
    }
    return { port, follow, promote: () => send('REPLICAOF', 'NO', 'ONE') };
  }

  stop() {
    return Promise.all(this.started.map(([supervisor, name]) => supervisor.stop([name])));
  }

  private newFolder() {
    const data = new DataFolder(join(this.folder, `server-${this.started.length}`));
    mkdirSync(data.root, { mode: 0o711 });
    return data;
  }

  private async start(data: DataFolder, program: Parameters<Supervisor['start']>[0]) {
    const supervisor = new Supervisor(data, () => {});
    this.started.push([supervisor, program.name]);
    await supervisor.start(program);
    return () => supervisor.stop([program.name]);
  }
}
