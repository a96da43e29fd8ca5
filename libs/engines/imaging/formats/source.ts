import { open, readFile, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { BadInput, withFolder } from '#platform';
import type { Source } from '../picture.js';

/** For the formats whose decoders take the whole file in memory. */
const maxWholeBytes = { svg: 20 * 1024 ** 2, other: 200 * 1024 ** 2 };
const headBytes = 64 * 1024;

export const sizeOf = async (source: Source): Promise<number> =>
  typeof source === 'string' ? (await stat(source)).size : source.length;

export async function bytesOf(source: Source, format: string): Promise<Buffer> {
  const limit = format === 'svg' ? maxWholeBytes.svg : maxWholeBytes.other;
  if ((await sizeOf(source)) > limit)
    throw new BadInput(`The picture is past the limit of ${limit} bytes for ${format.toUpperCase()} files`);
  return typeof source === 'string' ? readFile(source) : source;
}

export async function headOf(source: Source): Promise<Buffer> {
  if (typeof source !== 'string') return source.subarray(0, headBytes);
  await using file = await open(source);
  const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(headBytes), 0, headBytes, 0);
  return buffer.subarray(0, bytesRead);
}

/** Lends it as a file, for another program. */
export function withPath<Result>(source: Source, use: (path: string) => Promise<Result>): Promise<Result> {
  if (typeof source === 'string') return use(source);
  return withFolder(async (folder) => {
    await writeFile(join(folder, 'picture'), source);
    return use(join(folder, 'picture'));
  });
}
