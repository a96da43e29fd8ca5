import { zipSync } from 'fflate';
import { LRUCache } from 'lru-cache';
import { Unavailable } from '#platform';
import { NoVerdict, scanWithClamd } from './clamd.js';

const megabyte = 1024 ** 2;
/** clamd's `MaxRecursion` cannot be set this high. */
const tooDeep = 101;

// eslint-disable-next-line @typescript-eslint/require-await -- it stands in for a stream
async function* harmless(bytes: number): AsyncIterable<Buffer> {
  const block = Buffer.alloc(Math.min(bytes, megabyte), 1);
  for (let left = bytes; left > 0; left -= block.length) yield block.subarray(0, left);
}

// eslint-disable-next-line @typescript-eslint/require-await -- it stands in for a stream
async function* nestedArchive(): AsyncIterable<Buffer> {
  let archive: Uint8Array = Buffer.from('harmless');
  for (let depth = 0; depth < tooDeep; depth++) archive = zipSync({ 'inner.zip': archive });
  yield Buffer.from(archive);
}

/** One clamd. It does not tell its limits or its state, so those are learned by sending it harmless files. */
export class Scanner {
  private readonly known = new LRUCache<'reportsLimits', boolean>({
    max: 1,
    ttl: 600_000,
    fetchMethod: async () => (await scanWithClamd(this.address, nestedArchive())).limit !== undefined,
  });

  constructor(private readonly address: string) {}

  async check(): Promise<void> {
    await scanWithClamd(this.address, harmless(8));
  }

  /** A clamd that has no verdict on a harmless file either, as when its own disk is full, is waited for. */
  async scan(chunks: AsyncIterable<Buffer>): ReturnType<typeof scanWithClamd> {
    try {
      return await scanWithClamd(this.address, chunks);
    } catch (error) {
      const isBroken = error instanceof NoVerdict && (await this.failsOn(harmless(megabyte)));
      throw isBroken ? new Unavailable(error.message, { retryAfterSeconds: 5 }) : error;
    }
  }

  /** Whether a file of this size is past a limit whatever it holds. */
  async refusesSize(bytes: number): Promise<boolean> {
    return (await this.scan(harmless(bytes))).limit !== undefined;
  }

  reportsLimits(): Promise<boolean> {
    return this.known.forceFetch('reportsLimits');
  }

  private failsOn(chunks: AsyncIterable<Buffer>): Promise<boolean> {
    return scanWithClamd(this.address, chunks).then(
      () => false,
      () => true,
    );
  }
}
