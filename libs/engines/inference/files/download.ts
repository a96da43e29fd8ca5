import { createHash } from 'node:crypto';
import { createReadStream, createWriteStream, statSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { displayUrl, fetchService, messageOf, sortFailure, Unavailable } from '#platform';

export interface Download {
  url: string;
  headers: Record<string, string>;
  bytes: number;
  sha256?: string;
  silenceMs: number;
  onProgress: (bytes: number) => void;
}

class Refused extends Error {}

const maxFruitlessTries = 4;

/** The hub limits requests for five minutes at a time. A stage waits that out, where it would be skipped for any other refusal. */
export function assertNotThrottled({ status }: Response): void {
  if (status === 429) throw new Unavailable('The model hub is limiting requests', { retryAfterSeconds: 60 });
}

const sizeOf = (path: string): number => statSync(path, { throwIfNoEntry: false })?.size ?? 0;

/** Fetches a file to `path`, going on from where an earlier try stopped. It appears only once its checksum is right. */
export async function download(path: string, file: Download): Promise<void> {
  const partial = `${path}.partial`;
  const address = displayUrl(file.url);
  for (let fruitless = 0, most = sizeOf(partial); sizeOf(partial) < file.bytes;) {
    const failure = await fetchRest(partial, file).then(
      () => new Error('the server sent too few bytes'),
      (error: unknown) => error as Error,
    );
    if (sortFailure(failure) instanceof Unavailable) throw sortFailure(failure);
    fruitless = sizeOf(partial) > most ? 0 : fruitless + 1;
    most = Math.max(most, sizeOf(partial));
    if (failure instanceof Refused || fruitless === maxFruitlessTries) {
      throw new Error(`Could not download ${address}: ${messageOf(failure.cause ?? failure)}`);
    }
    await sleep(fruitless * 500);
  }
  const hash = createHash('sha256');
  await pipeline(createReadStream(partial, { highWaterMark: 1024 ** 2 }), hash);
  if (file.sha256 && hash.digest('hex') !== file.sha256) {
    await rm(partial);
    throw new Error(`${address} does not have the expected checksum, and was discarded`);
  }
  await rename(partial, path);
}

async function fetchRest(partial: string, { url, headers, silenceMs, onProgress }: Download): Promise<void> {
  let have = sizeOf(partial);
  const abort = new AbortController();
  const silence = setTimeout(() => abort.abort(new Error(`no data for ${silenceMs / 1000} s`)), silenceMs);
  try {
    const range = have > 0 && { range: `bytes=${have}-` };
    const plain = { ...headers, ...range, 'accept-encoding': 'identity' };
    const response = await fetchService(url, { headers: plain, signal: abort.signal });
    if (!response.ok || !response.body) {
      assertNotThrottled(response);
      throw new (response.status >= 500 ? Error : Refused)(`the server answered ${response.status}`);
    }
    if (response.status !== 206) have = 0;
    await pipeline(
      response.body,
      async function* (chunks: AsyncIterable<Uint8Array>) {
        for await (const chunk of chunks) {
          silence.refresh();
          have += chunk.length;
          onProgress(have);
          yield chunk;
        }
      },
      createWriteStream(partial, { flags: have > 0 ? 'a' : 'w' }),
    );
  } finally {
    clearTimeout(silence);
  }
}
