import { readFileSync } from 'node:fs';
import type { Settings } from '#platform';

export type Precision = 'fp32' | 'fp16' | 'int8';

let hasInt8: boolean | undefined;

/** Whether the CPU sums products of bytes in 32 bits. Without that, int8 gains little and its sums can overflow. */
export function hasInt8Instructions(): boolean {
  if (process.platform !== 'linux') return process.arch === 'arm64';
  return (hasInt8 ??= /\b(avx512_vnni|avx_vnni|asimddp)\b/.test(readFileSync('/proc/cpuinfo', 'utf8')));
}

export function precisionFor(
  { device, inferencePrecision = 'auto' }: Pick<Settings, 'device'> & Partial<Pick<Settings, 'inferencePrecision'>>,
  cpuHasInt8 = hasInt8Instructions(),
): Precision {
  if (inferencePrecision !== 'auto') return inferencePrecision;
  if (device === 'cuda') return 'fp16';
  return cpuHasInt8 ? 'int8' : 'fp32';
}
