import { chownSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DataFolder, freePort, Supervisor } from '#local-stack';
import { checkNotifications, Database, loadSettings, Notifications, raw, settingsSchema, sql } from '#platform';
import { findProgram } from '#toolchain';
import { selfSigned } from '../support/certificate.js';
import { launcher, unpackDebian } from '../support/debian.js';
import { eventually } from '../support/eventually.js';
import { useServices } from '../support/services.js';
import { safelight } from '../support/stack.js';

let pooler;
afterAll(() => pooler?.stop(['pgbouncer']));
const services = useServices();

const settingsWith = (env) => loadSettings(settingsSchema, { ...services.settings, ...env });
async function query(env, statement) {
  const database = new Database(settingsWith(env));
  return database.row(statement).finally(() => database.close());
}

it('takes its password apart from its URL, whatever the password holds', async () => {
  const password = `p@ss:/#?%41 é`;
  await query({}, raw(`CREATE ROLE odd LOGIN PASSWORD '${password}'`));
  const url = services.settings.SAFELIGHT_DATABASE_URL.replace(/\/\/.*@/, '//odd:@');
  const env = { SAFELIGHT_DATABASE_URL: url, SAFELIGHT_DATABASE_PASSWORD: password };
  expect(await query(env, sql`SELECT current_user AS name`)).toEqual({ name: 'odd' });
});

describe('behind PgBouncer in transaction mode', () => {
  let pooled, direct;
  beforeAll(async () => {
    direct = services.settings.SAFELIGHT_DATABASE_URL;
    const { port, password } = new URL(direct);
    const listenPort = await freePort();
    const data = new DataFolder(join(services.folder, 'pooler'));
    pooler = new Supervisor(data, () => {});
    writeFileSync(data.path('users'), `"safelight" "${password}"\n`);
    const options = `listen_addr=127.0.0.1\nlisten_port=${listenPort}\nunix_socket_dir=\npool_mode=transaction\nauth_type=scram-sha-256\nauth_file=${data.path('users')}`;
    const user = process.getuid() === 0 ? '\nuser=nobody' : '';
    writeFileSync(
      data.path('ini'),
      `[databases]\npostgres=host=127.0.0.1 port=${port}\n[pgbouncer]\n${options}${user}\n`,
    );
    pooled = direct.replace(`:${port}/`, `:${listenPort}/`);
    const program =
      findProgram('pgbouncer') ?? launcher(unpackDebian('pgbouncer', ['pgbouncer']), 'usr/sbin/pgbouncer');
    await pooler.start({
      name: 'pgbouncer',
      command: [program, data.path('ini')],
      stopSignal: 'SIGKILL',
      isReady: () => query({ SAFELIGHT_DATABASE_URL: pooled }, sql`SELECT`).then(Boolean, () => false),
    });
  });

  it('migrates, and warns that notifications are lost', async () => {
    expect(await safelight(['migrate'], { ...services.settings, SAFELIGHT_DATABASE_URL: pooled })).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('Applied'),
      stderr: expect.stringMatching(/^warning: .*SAFELIGHT_DATABASE_LISTEN_URL/),
    });
  });

  it('hears them at a direct address', async () => {
    const env = { SAFELIGHT_DATABASE_URL: pooled, SAFELIGHT_DATABASE_LISTEN_URL: direct };
    await checkNotifications(settingsWith(env));
    const heard = [];
    const notifications = new Notifications(settingsWith(env), 'news', (payload) => heard.push(payload));
    await eventually(async () => {
      await query(env, sql`NOTIFY news, 'hello'`);
      expect(heard).toContain('hello');
    }).finally(() => notifications.close());
  });
});

describe('sslmode', () => {
  const usesTls = async (options, host = 'localhost') => {
    const url = `${services.settings.SAFELIGHT_DATABASE_URL.replace('127.0.0.1', host)}?${options}`;
    return (await query({ SAFELIGHT_DATABASE_URL: url }, sql`SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()`))
      .ssl;
  };

  it('falls back to plain text only where it may', async () => {
    expect([await usesTls(''), await usesTls('sslmode=prefer')]).toEqual([false, false]);
    await expect(usesTls('sslmode=require')).rejects.toThrow(/does not support SSL/);
    await expect(usesTls('sslmode=yes')).rejects.toThrow(/sslmode must be one of/);
  });

  it('means what it does to libpq, on a server with a private certificate', async () => {
    const { certPath, keyPath } = await selfSigned(services.data.path('postgres'));
    const { uid, gid } = statSync(services.data.path('postgres'));
    chownSync(keyPath, uid, gid);
    const other = (await selfSigned(services.folder, 'other')).certPath;
    await query({}, sql`ALTER SYSTEM SET ssl = on`);
    await query({}, sql`SELECT pg_reload_conf()`);
    await eventually(async () => expect(await usesTls('sslmode=require')).toBe(true));

    expect(
      await Promise.all(['', 'sslmode=prefer', 'sslmode=allow', 'sslmode=disable'].map((mode) => usesTls(mode))),
    ).toEqual([true, true, false, false]);
    expect(await usesTls(`sslmode=verify-full&sslrootcert=${certPath}`)).toBe(true);
    expect(await usesTls(`sslmode=verify-ca&sslrootcert=${certPath}`, '127.0.0.1')).toBe(true);
    await expect(usesTls(`sslmode=verify-full&sslrootcert=${certPath}`, '127.0.0.1')).rejects.toThrow(/does not match/);
    for (const options of ['sslmode=verify-full', 'sslrootcert=system', `sslmode=require&sslrootcert=${other}`])
      await expect(usesTls(options)).rejects.toThrow(/self-signed/);
  });
});
