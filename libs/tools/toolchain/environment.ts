import { createHash } from 'node:crypto';
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cacheFolder } from '#platform/folders';
import { installCondaPackages } from './conda.js';
import { Installation } from './installation.js';
import { acquireLock } from './lock.js';

/** A set of programs that are installed together. */
export interface Environment {
  name: string;
  /** Shown while it installs. */
  title: string;
  conda: string[];
  /** Packages that are wanted only for files of theirs, and so come without what they depend on. */
  condaData?: string[];
  pip?: string[];
  /** Mends or prunes what has been installed. An environment that is in the cache stays as it is. */
  finish?: (prefix: string) => void;
}

/**
 * Installs an environment into the cache unless it is there, and returns its `bin` folder. Downloaded packages are
 * kept, so an interrupted install goes on from the last whole one.
 */
export async function ensureEnvironment(environment: Environment): Promise<string> {
  const { name, title, conda, condaData = [], pip = [], finish } = environment;
  const programs = join(cacheFolder(), 'programs');
  const contents = createHash('sha256')
    .update([...conda, ...condaData, ...pip].join())
    .digest('hex');
  const prefix = join(programs, `${name}-${contents.slice(0, 8)}`);
  const bin = join(prefix, 'bin');
  const complete = join(prefix, '.complete');
  if (existsSync(complete)) return bin;

  const release = await acquireLock(join(programs, 'install.lock'), () => true);
  try {
    if (existsSync(complete)) return bin;
    rmSync(prefix, { recursive: true, force: true });
    await Installation.of(title, async (installation) => {
      await installCondaPackages(installation, prefix, conda, condaData);
      if (pip.length === 0) return;
      await installation.run(join(bin, 'python'), ['-I', '-m', 'pip', 'install', '--no-user', ...pip], {
        PIP_CACHE_DIR: join(cacheFolder(), 'downloads/pip'),
      });
    });
    finish?.(prefix);
    writeFileSync(complete, '');
    return bin;
  } finally {
    release();
  }
}
