import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { localEnvironments } from '#local-stack';
import { packageRoot } from '#platform';
import { cacheFolder } from '#platform/folders';
import { ensureEnvironment } from '#toolchain';

/** One commit for each stored format that has been released, the oldest first. */
export const releases: string[] = JSON.parse(
  readFileSync(join(packageRoot, 'test/compatibility/releases.json'), 'utf8'),
);

/** Unpacks a commit into the cache, and gives its `safelight` program. That builds itself when it first runs. */
export async function programOf(commit: string) {
  const folder = join(cacheFolder(), 'releases', commit);
  if (!existsSync(join(folder, '.unpacked'))) {
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder, { recursive: true });
    execFileSync('tar', ['-x', '-C', folder], { input: execFileSync('git', ['archive', commit], { maxBuffer: 1e9 }) });
    writeFileSync(join(folder, '.unpacked'), '');
  }
  // 0.1 can install its programs only with micromamba, so it is given those of the working tree.
  for (const environment of Object.values(localEnvironments)) await ensureEnvironment(environment);
  return join(folder, 'bin/safelight.js');
}

// Builds each release ahead of the tests that run it.
if (import.meta.main) {
  for (const commit of releases) {
    const checkout = dirname(dirname(await programOf(commit)));
    execFileSync(process.execPath, ['scripts/run.js'], { cwd: checkout, stdio: 'inherit' });
  }
}
