import { execFile, spawnSync } from 'node:child_process';
import { chownSync, existsSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { findProgram } from '#toolchain';
import { loopback } from '../ports.js';
import { localEnvironments } from './environments.js';
import type { Service, ServiceContext } from './service.js';

const nobody = 65534;
const isRoot = process.getuid?.() === 0;

export const postgres: Service = {
  name: 'postgres',
  urlVariable: 'SAFELIGHT_DATABASE_URL',
  environment: localEnvironments.stores,
  prepare(context) {
    const { bin, data, port } = context;
    const privileges = isRoot ? asNobody(context) : [];
    const folder = data.path('postgres');
    if (!existsSync(folder)) createCluster(context, privileges);
    // We hold the data folder's lock and have ended all leftovers, so this is stale, whoever has that process id now.
    data.remove('postgres/postmaster.pid');
    const options = [
      `port=${port}`,
      `listen_addresses=${loopback}`,
      'unix_socket_directories=',
      'shared_buffers=256MB',
      'random_page_cost=1.1',
      'jit=off',
    ];
    return {
      program: {
        command: [join(bin, 'postgres'), '-D', folder, ...options.flatMap((option) => ['-c', option])],
        privileges,
        // A fast shutdown: SIGTERM would wait for every client to leave.
        stopSignal: 'SIGINT',
        isReady: () =>
          promisify(execFile)(join(bin, 'pg_isready'), [
            '-h',
            loopback,
            '-p',
            String(port),
            '-U',
            'safelight',
            '-d',
            'postgres',
          ]).then(
            () => true,
            () => false,
          ),
      },
      settings: {
        SAFELIGHT_DATABASE_URL: `postgres://safelight:${data.secret('postgres')}@${loopback}:${port}/postgres`,
      },
    };
  },
};

/** Made under another name and then renamed, so that an interrupted first start leaves no half of a cluster. */
function createCluster({ bin, data }: ServiceContext, privileges: string[]): void {
  data.remove('postgres.new');
  const draft = data.folder('postgres.new');
  const passwordFile = join(draft, 'password');
  writeFileSync(passwordFile, data.secret('postgres'), { mode: 0o600 });
  if (isRoot) for (const path of [draft, passwordFile]) chownSync(path, nobody, nobody);
  const locale = process.platform === 'darwin' ? 'en_US.UTF-8' : 'C.UTF-8';
  const initdb = [
    join(bin, 'initdb'),
    '-D',
    join(draft, 'cluster'),
    '-U',
    'safelight',
    '--auth=scram-sha-256',
    `--pwfile=${passwordFile}`,
    '--encoding=UTF8',
    `--locale=${locale}`,
  ];
  const [file = '', ...args] = isRoot ? ['setpriv', ...privileges, ...initdb] : initdb;
  const { status, stderr } = spawnSync(file, args, { cwd: '/', encoding: 'utf8' });
  if (status !== 0) throw new Error(`PostgreSQL could not set up ${draft}: ${stderr}`);
  renameSync(join(draft, 'cluster'), data.path('postgres'));
  data.remove('postgres.new');
}

/**
 * PostgreSQL refuses to run as root. `nobody` cannot enter root's home, where the cache and the data usually are, so
 * it is lent the least capability that lets it through.
 */
function asNobody({ bin, data }: ServiceContext): string[] {
  if (!findProgram('setpriv'))
    throw new Error('As root, Safelight needs setpriv (util-linux) to run PostgreSQL as nobody');
  const user = [`--reuid=${nobody}`, `--regid=${nobody}`, '--clear-groups'];
  const lending = (capability: string): string[] => [
    ...user,
    `--inh-caps=+${capability}`,
    `--ambient-caps=+${capability}`,
    '--securebits=+no_setuid_fixup',
  ];
  const reaches = (privileges: string[]): boolean =>
    spawnSync('setpriv', [...privileges, 'test', '-x', join(bin, 'postgres'), '-a', '-x', data.root]).status === 0;
  const privileges = [user, lending('dac_read_search'), lending('dac_override')].find(reaches);
  if (!privileges) {
    throw new Error(
      `PostgreSQL runs as nobody, who cannot reach ${bin} or ${data.root}. Set SAFELIGHT_CACHE and --data to folders that it can`,
    );
  }
  return privileges;
}
