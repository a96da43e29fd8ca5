import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { bundleConsole } from './console.js';

const root = fileURLToPath(new URL('..', import.meta.url));
const sourceFolders = ['apps', 'libs', 'operator', 'charts', 'test'];

/** Installs the locked packages and compiles the sources, each only where it is out of date. */
export async function prepareCheckout() {
  installPackages();
  await compile();
  await bundleConsole(root);
}

function installPackages() {
  const stamp = join(root, 'node_modules/.safelight-lock');
  const wanted = createHash('sha256')
    .update(readFileSync(join(root, 'package-lock.json')))
    .digest('hex');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === wanted) return;
  console.error('Installing npm packages…');
  // No dependency needs its install script on a CPU. The flags of an `npm pack` or `npm install -g` around us must not apply.
  const command = [
    'ci',
    '--ignore-scripts',
    '--include=dev',
    '--include=optional',
    '--prefer-offline',
    '--loglevel=error',
  ];
  command.push('--global=false', '--dry-run=false', '--prefix', root);
  // Standard output is kept for a command's result, which a script may be parsing.
  if (spawnSync('npm', command, { cwd: root, stdio: ['ignore', 'ignore', 2] }).status !== 0) {
    console.error('npm could not install the packages: see its message above, then run the command again.');
    process.exit(1);
  }
  writeFileSync(stamp, wanted);
}

/** Less the console's, which are bundled. @param {string} folder @param {string} extension */
function filesIn(folder, extension) {
  if (!existsSync(join(root, folder))) return [];
  const names = readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' });
  const paths = names.filter((name) => name.endsWith(extension)).map((name) => join(folder, name));
  return paths.filter((path) => !path.includes('apps/console/')).map((path) => join(root, path));
}

async function compile() {
  const orphans = new Set(filesIn('dist', '.js'));
  const optionsChanged = statSync(join(root, '.swcrc')).mtimeMs;
  for (const source of sourceFolders.flatMap((folder) => filesIn(folder, '.ts'))) {
    if (/\.(test|d)\.ts$/.test(source)) continue;
    const output = join(root, 'dist', source.slice(root.length)).replace(/\.ts$/, '.js');
    const changed = Math.max(statSync(source).ctimeMs, optionsChanged);
    if (orphans.delete(output) && statSync(output).mtimeMs > changed) continue;
    const { transformFile } = await import('@swc/core');
    const { code } = await transformFile(source, { cwd: root, sourceMaps: 'inline', inlineSourcesContent: false });
    mkdirSync(dirname(output), { recursive: true });
    writeFileSync(`${output}.${process.pid}`, code);
    renameSync(`${output}.${process.pid}`, output);
  }
  for (const orphan of orphans) rmSync(orphan, { force: true });
}
