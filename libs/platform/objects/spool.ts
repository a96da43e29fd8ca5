import { randomUUID } from 'node:crypto';
import { open, rm, writeFile, type FileHandle } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Disposing of it removes the temporary file, if there is one. */
export interface Spooled extends AsyncDisposable {
  /** A buffer, or the path of a file. */
  bytes: Buffer | string;
}

/** Takes in a stream: as a buffer up to `maxBuffered` bytes, and past that as a temporary file. */
export async function spool(source: AsyncIterable<Buffer>, maxBuffered: number): Promise<Spooled> {
  const path = join(tmpdir(), `safelight-${randomUUID()}`);
  const chunks: Buffer[] = [];
  let size = 0;
  let file: FileHandle | undefined;
  const remove = async (): Promise<void> => {
    if (file) await Promise.all([file.close(), rm(path)]);
  };
  try {
    for await (const chunk of source) {
      chunks.push(chunk);
      size += chunk.length;
      if (size <= maxBuffered) continue;
      file ??= await open(path, 'wx', 0o600);
      // On a full disk `writev` writes a part and reports success, which would leave a decoder a file that is cut short.
      await writeFile(file, chunks.splice(0));
    }
  } catch (error) {
    await remove();
    throw error;
  }
  return { bytes: file ? path : Buffer.concat(chunks.splice(0)), [Symbol.asyncDispose]: remove };
}
