import { randomUUID } from 'node:crypto';
import { mkdtemp, rm, statfs, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { messageOf, Unavailable } from '../errors.js';

/** The temporary folder cannot take a file. With `isTooSmall`, it could not even if it were empty. */
export class NoScratchRoom extends Unavailable {
  constructor(
    reason: string,
    readonly isTooSmall = false,
  ) {
    super(`The temporary folder has no room: ${reason}`, { retryAfterSeconds: 5 });
  }
}

/** Lends an empty temporary folder. */
export async function withFolder<Result>(use: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = await mkdtemp(join(tmpdir(), 'safelight-'));
  return use(folder).finally(() => rm(folder, { recursive: true, force: true, maxRetries: 3 }));
}

/** Throws unless a file can be written there now. A write, unlike the free space, also shows a quota or a read-only disk. */
export async function assertScratchWritable(folder = tmpdir()): Promise<void> {
  const path = join(folder, `safelight-${randomUUID()}`);
  try {
    await writeFile(path, Buffer.alloc(1024 ** 2), { flag: 'wx', mode: 0o600 });
  } catch (error) {
    throw new NoScratchRoom(messageOf(error).split(',', 1).join());
  } finally {
    await rm(path, { force: true }).catch(() => undefined);
  }
}

/** Call it before a large copy, which would otherwise fill the folder for every other job before it failed. */
export async function assertScratchRoom(bytes: number): Promise<void> {
  const { bsize, blocks, bavail } = await statfs(tmpdir());
  // A file system that gives no size has no known limit.
  if (blocks > 0 && bytes > bavail * bsize)
    throw new NoScratchRoom(`the file has ${bytes} bytes, and ${bavail * bsize} are free`, bytes > blocks * bsize);
}
