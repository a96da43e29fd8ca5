import { createHash } from 'node:crypto';
import { atMost, Unavailable, type ByteRange } from '#platform';

/** A tag changes whenever a file does. It is the ETag, where the source has those. */
export interface FoundFile {
  key: string;
  size: number;
  tag: string;
  contentType?: string;
  /** Why it cannot be read, where a listing already shows that. */
  fault?: string;
}

/** Read its body to the end, or close it. A web server may give neither a size nor a tag. */
export interface OpenFile extends Partial<Pick<FoundFile, 'size' | 'tag' | 'contentType'>> {
  body: AsyncIterable<Buffer>;
  close: () => void;
}

export interface ReadOptions {
  range?: ByteRange;
  /** If the file still has this tag, its body may be left out. */
  knownTag?: string;
  /** Nobody knows yet whether there is such a file. */
  isGuess?: true;
  signal?: AbortSignal;
}

export interface Page {
  /** In the order of their keys' bytes. */
  files: FoundFile[];
  /** Of the next page, if there is one. */
  cursor?: string;
}

/** Reads one source, and never writes to it. */
export interface Reader {
  /** Nothing if the source says that it has no such file. */
  read(key: string, options?: ReadOptions): Promise<OpenFile | undefined>;
  list?(cursor: string | undefined, signal: AbortSignal): Promise<Page>;
}

/** Visitors read its message, so the source's address is only in `detail`. */
export class SourceDown extends Unavailable {
  constructor(readonly detail: string) {
    super('The source of this file is unavailable', { cause: new Error(detail), retryAfterSeconds: 15 });
  }
}

export const hashTag = (fileHash: string): string => `sha256:${fileHash}`;

export async function digestOf(
  chunks: AsyncIterable<Buffer>,
  maxBytes: number,
): Promise<{ fileHash: string; size: number }> {
  const hash = createHash('sha256');
  let size = 0;
  for await (const chunk of atMost(maxBytes, chunks)) {
    hash.update(chunk);
    size += chunk.length;
  }
  return { fileHash: hash.digest('hex'), size };
}

export async function* until(signal: AbortSignal, chunks: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
  for await (const chunk of chunks) {
    signal.throwIfAborted();
    yield chunk;
  }
}

/** A file's size and tag. Where the source does not give both, they come from its bytes. */
export async function identify(file: OpenFile, maxBytes: number): Promise<Omit<FoundFile, 'key'>> {
  const { size, tag, contentType } = file;
  if (size !== undefined && tag !== undefined) {
    file.close();
    return { size, tag, contentType };
  }
  const digest = await digestOf(file.body, maxBytes);
  return { size: digest.size, tag: tag ?? hashTag(digest.fileHash), contentType };
}
