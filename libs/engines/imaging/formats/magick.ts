import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { decoding } from '../decode.js';
import type { Picture, Source } from '../picture.js';
import { bytesOf } from './source.js';

export type MagickHeader = Pick<Picture, 'width' | 'height' | 'frames' | 'alpha'>;

export interface MagickTask {
  bytes: Uint8Array;
  format: Picture['format'];
  wanted: 'header' | 'still' | 'animation';
}

const limitMs = 120_000;

async function run(source: Source, task: Omit<MagickTask, 'bytes'>): Promise<unknown> {
  const workerData = { ...task, bytes: await bytesOf(source, task.format) };
  const program = new URL('magick-thread.js', import.meta.url);
  const thread = new Worker(program, { workerData, execArgv: [], stdout: true, stderr: true });
  const [reply] = await decoding<unknown[]>(
    once(thread, 'message', { signal: AbortSignal.timeout(limitMs) }).finally(() => void thread.terminate()),
  );
  return reply;
}

export const magickHeader = (source: Source, format: Picture['format']): Promise<MagickHeader> =>
  run(source, { format, wanted: 'header' }) as Promise<MagickHeader>;

/** Upright: as a TIFF, or with all its frames as a WebP. */
export async function magickDecode(source: Source, format: Picture['format'], animated = false): Promise<Buffer> {
  const { buffer } = (await run(source, { format, wanted: animated ? 'animation' : 'still' })) as Uint8Array;
  return Buffer.from(buffer);
}
