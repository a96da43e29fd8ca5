import { randomUUID } from 'node:crypto';
import { open, rm, writeFile, type FileHandle } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Lends a stream's bytes: as a buffer up to `maxBuffered`, and past that as the path of a temporary file. */
export async function withSpooled<Result>(
  source: AsyncIterable<Buffer>,
  maxBuffered: number,
  use: (bytes: Buffer | string) => Promise<Result>,
): Promise<Result> {
  const path = join(tmpdir(), `safelight-${randomUUID()}`);
  const chunks: Buffer[] = [];
  let size = 0;
  let file: FileHandle | undefined;
  try {
    for await (const chunk of source) {
      chunks.push(chunk);
      size += chunk.length;
      if (size <= maxBuffered) continue;
      file ??= await open(path, 'wx', 0o600);
      // On a full disk `writev` writes a part and reports success, which would leave a decoder a file that is cut short.
      await writeFile(file, chunks.splice(0));
    }
    return await use(file ? path : Buffer.concat(chunks.splice(0)));
  } finally {
    if (file) await Promise.all([file.close(), rm(path)]);
  }
}
