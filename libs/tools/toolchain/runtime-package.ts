import { mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { Installation } from './installation.js';

const name = 'onnxruntime-node';

/**
 * This package's install script downloads CUDA libraries, which a CPU does not need. Where that fails, npm leaves the
 * package out, as it is optional. It is then installed here, without the script.
 */
export async function ensureOnnxRuntime(root: string): Promise<void> {
  const manifest = join(root, 'package.json');
  try {
    createRequire(manifest).resolve(name);
    return;
  } catch {
    // It is missing.
  }
  const { optionalDependencies } = JSON.parse(readFileSync(manifest, 'utf8')) as {
    optionalDependencies: Record<typeof name, string>;
  };
  mkdirSync(join(root, 'node_modules'), { recursive: true });
  const staging = mkdtempSync(join(root, 'node_modules/.installing-'));
  try {
    const flags = ['--ignore-scripts', '--install-strategy=nested', '--prefer-offline', '--loglevel=error'];
    await Installation.of('ONNX Runtime', (installation) =>
      installation.run('npm', ['install', '--prefix', staging, ...flags, `${name}@${optionalDependencies[name]}`]),
    );
    renameSync(join(staging, 'node_modules', name), join(root, 'node_modules', name));
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
}
