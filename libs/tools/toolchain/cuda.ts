import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, join } from 'node:path';
import { ensureEnvironment } from './environment.js';

/**
 * ONNX Runtime's npm package is installed without its CUDA provider. Microsoft's wheel has that, with the runtime that it
 * was built with, and brings NVIDIA's libraries. Gives the library path that puts them first, or nothing if they are not needed.
 */
export async function cudaLibraryPath(): Promise<string | undefined> {
  if (process.env.SAFELIGHT_DEVICE !== 'cuda') return undefined;
  const manifest = createRequire(import.meta.url).resolve('onnxruntime-node/package.json');
  const { version } = JSON.parse(readFileSync(manifest, 'utf8')) as { version: string };
  // As in the CUDA image.
  if (existsSync(join(manifest, '../bin/napi-v6/linux/x64/libonnxruntime_providers_cuda.so'))) return undefined;

  const bin = await ensureEnvironment({
    name: 'cuda',
    title: 'CUDA and cuDNN',
    conda: ['python=3.12', 'pip'],
    pip: [`onnxruntime-gpu[cuda,cudnn]==${version}`],
  });
  const packages = join(bin, '../lib/python3.12/site-packages');
  const runtime = join(packages, 'onnxruntime/capi');
  if (!existsSync(join(runtime, 'libonnxruntime.so.1')))
    symlinkSync(`libonnxruntime.so.${version}`, join(runtime, 'libonnxruntime.so.1'));
  const libraries = readdirSync(join(packages, 'nvidia')).map((name) => join(packages, 'nvidia', name, 'lib'));
  return [runtime, ...libraries, process.env.LD_LIBRARY_PATH].filter(Boolean).join(delimiter);
}
