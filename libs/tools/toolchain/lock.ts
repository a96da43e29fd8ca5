import { linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { identify, isRunning, type ProcessIdentity } from './process-identity.js';

export class LockHeld extends Error {
  constructor(readonly pid: number) {
    super(`the lock is held by process ${pid}`);
  }
}

/**
 * Takes a lock between processes of one machine, and returns its release. The lock of a process that has ended is
 * taken over. While a live one holds it, this waits for as long as `keepWaiting` says.
 */
export async function acquireLock(path: string, keepWaiting: (waitedMs: number) => boolean): Promise<() => void> {
  mkdirSync(dirname(path), { recursive: true });
  const draft = `${path}.${process.pid}`;
  const began = Date.now();
  for (;;) {
    writeFileSync(draft, JSON.stringify(identify(process.pid)));
    try {
      // A link appears whole or not at all, so nobody reads a half-written lock.
      linkSync(draft, path);
      return () => rmSync(path, { force: true });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
    } finally {
      rmSync(draft);
    }
    const holder = readHolder(path);
    if (!holder || !isRunning(holder)) rmSync(path, { force: true });
    else if (keepWaiting(Date.now() - began)) await sleep(200);
    else throw new LockHeld(holder.pid);
  }
}

function readHolder(path: string): ProcessIdentity | undefined {
  try {
    return JSON.parse(readFileSync(path, 'utf8')) as ProcessIdentity;
  } catch {
    return undefined;
  }
}
