import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { constants } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { cacheFolder } from '#platform/folders';
import { cudaLibraryPath } from './cuda.js';
import { ensureEnvironment } from './environment.js';

async function suitableNode(): Promise<string> {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
  if (major > 24 || (major === 24 && minor >= 11)) return process.execPath;
  return join(await ensureEnvironment({ name: 'node', title: 'Node 24', conda: ['nodejs>=24.11,<25'] }), 'node');
}

/** Runs `node ARGS…` on a release that the programs support, installing one if need be, and exits as it does. */
export async function launch(args: string[]): Promise<never> {
  const [node, libraries] = await Promise.all([suitableNode(), cudaLibraryPath()]).catch((error: unknown) => {
    console.error(`error: ${(error as Error).message}`);
    return process.exit(1);
  });
  const PATH = `${process.env.PATH ?? ''}${delimiter}${dirname(node)}`;
  const NODE_COMPILE_CACHE = process.env.NODE_COMPILE_CACHE ?? join(cacheFolder(), 'compiled');
  const env = { ...process.env, PATH, NODE_COMPILE_CACHE, ...(libraries && { LD_LIBRARY_PATH: libraries }) };
  const child = spawn(node, args, { stdio: 'inherit', env });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) process.on(signal, () => child.kill(signal));

  // npm cannot pass on a SIGKILL, and would leave the program running with nobody to stop it.
  const parent = process.ppid;
  if (process.env.npm_lifecycle_event) {
    const watch = setInterval(() => {
      if (process.ppid === parent) return;
      clearInterval(watch);
      child.kill('SIGTERM');
    }, 250);
  }

  const [code, signal] = (await once(child, 'exit')) as [number | null, NodeJS.Signals];
  return process.exit(code ?? 128 + constants.signals[signal]);
}
