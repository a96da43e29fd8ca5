import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { Redis } from 'ioredis';
import { pictureModel } from '#inference/models';
import { VectorIndex } from '#platform';
import type { Stack } from '../../support/stack.js';

export const targets = [
  'api',
  'edge',
  'core',
  'embedding',
  'operator',
  'postgres',
  'valkey',
  'minio',
  'milvus',
  'clamd',
];
export const faultNames = [
  ...targets.flatMap((name) => [`kill ${name}`, `freeze ${name}`]),
  'empty valkey',
  'empty milvus',
  'fill minio',
];

/** PostgreSQL is many processes. */
function familyOf(pid: number): number[] {
  const children = readdirSync('/proc').filter((name) => {
    try {
      return Number(readFileSync(`/proc/${name}/stat`, 'utf8').split(') ')[1].split(' ')[1]) === pid;
    } catch {
      return false;
    }
  });
  return [pid, ...children.flatMap((child) => familyOf(Number(child)))];
}

function signal(pids: number[], name: NodeJS.Signals) {
  for (const pid of pids) {
    try {
      process.kill(pid, name);
    } catch {
      // A child has ended since it was listed.
    }
  }
}

/** Injects a fault into a process of our own stack. For one that lasts, it gives the way to end it. */
export async function inject(
  kind: string,
  target: string,
  pid: number,
  stack: Stack,
): Promise<(() => unknown) | undefined> {
  if (kind === 'kill') signal(familyOf(pid), 'SIGKILL');
  if (kind === 'freeze') {
    // The parent first, so that it has no new child meanwhile.
    signal([pid], 'SIGSTOP');
    const family = familyOf(pid);
    signal(family, 'SIGSTOP');
    return () => signal(family, 'SIGCONT');
  }
  if (kind === 'fill') {
    // No file of its can grow, as on a full disk.
    const limit = (bytes: string) => execFileSync('prlimit', ['--pid', String(pid), `--fsize=${bytes}:`]);
    limit('0');
    return () => limit('unlimited');
  }
  if (kind === 'empty' && target === 'valkey') {
    const valkey = new Redis(stack.settings.valkeyUrl);
    await valkey.flushall().finally(() => valkey.disconnect());
  }
  if (kind === 'empty' && target === 'milvus') {
    const index = new VectorIndex(stack.settings);
    await index.drop(pictureModel(stack.settings).name).finally(() => index.close());
  }
  return undefined;
}
