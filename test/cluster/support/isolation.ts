import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, globSync, mkdtempSync, rmdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { packageRoot } from '#platform';
import { cacheFolder } from '#platform/folders';
import { acquireLock } from '#toolchain';
import { toolFolder } from '../../operator/support/tools.js';
import { eventually } from '../../support/eventually.js';
import { nodePrograms } from './programs.js';

export const nodeAddress = '10.77.0.1';
/** It outlasts a run, so that the next finds the images unpacked. */
export const runtimeFolder = join(cacheFolder(), 'containers/node');

/** The cgroups of containers that ended with their node stay on the machine, and would hold up the next kubelet. */
function removeCgroups() {
  const ids = globSync('io.containerd.grpc.v1.cri/{containers,sandboxes}/*', { cwd: runtimeFolder }).map((path) =>
    basename(path),
  );
  for (const path of globSync('/sys/fs/cgroup/{,*/}k8s.io/*/'))
    if (ids.includes(basename(path)) && existsSync(path)) rmdirSync(path);
}

/**
 * Starts this program again, with a network, mounts and processes of its own, and never returns in the first. Nothing
 * outside can be reached from there, so `prepare` fetches what is needed. Gives a folder that is removed afterwards.
 */
export async function isolate(prepare: () => Promise<unknown>): Promise<string> {
  if (process.env.NODE_FOLDER) return process.env.NODE_FOLDER;
  await toolFolder();
  const { path } = await nodePrograms();
  await prepare();

  const release = await acquireLock(`${runtimeFolder}.lock`, () => true);
  const folder = mkdtempSync(join(tmpdir(), 'safelight-node-'));
  removeCgroups();
  const namespaces = ['--net', '--mount', '--uts', '--pid', '--fork', '--kill-child', '--mount-proc'];
  const machine = join(packageRoot, 'test/cluster/support/machine.sh');
  const child = spawn('setpriv', ['--pdeathsig', 'KILL', 'unshare', ...namespaces, machine, ...process.argv], {
    stdio: 'inherit',
    env: { ...process.env, PATH: path, NODE_FOLDER: folder, NODE_ADDRESS: nodeAddress },
  });
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => child.kill('SIGKILL'));
  const [code] = await once(child, 'exit');
  await eventually(removeCgroups);
  rmSync(folder, { recursive: true, force: true });
  release();
  process.exit(code ?? 1);
}
