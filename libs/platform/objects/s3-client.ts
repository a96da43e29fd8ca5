import { once } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client } from 'minio';
import type { Settings } from '../config/settings.js';
import { codeOf, isNetworkError, messageOf, Unavailable } from '../errors.js';
import { Watchdog } from '../runtime/watchdog.js';
import { credentialsOf } from './credentials.js';

const silenceMs = 30_000;

export function createS3Client(settings: Settings, endpoint: string): Client {
  const url = new URL(endpoint);
  const useSSL = url.protocol === 'https:';
  const protocol = useSSL ? https : http;
  const watchdog = new Watchdog((signal) => {
    const probe = protocol.request(url, { method: 'HEAD', agent: false, signal }).on('error', () => undefined);
    return once(probe.end(), 'response');
  });
  const request = (
    options: http.RequestOptions,
    onResponse: (response: http.IncomingMessage) => void,
  ): http.ClientRequest => {
    let answered = false;
    const outgoing = protocol.request({ ...options, timeout: silenceMs }, (response) => {
      // From here on, silence may be a slow reader of ours, such as a paused video.
      outgoing.setTimeout(0);
      answered = true;
      onResponse(response);
    });
    const giveUp = (): void => void outgoing.destroy(Object.assign(new Error('timed out'), { code: 'ETIMEDOUT' }));
    const ended = watchdog.watch(giveUp);
    return outgoing.on('timeout', giveUp).on('close', () => ended(answered));
  };
  const client = new Client({
    endPoint: url.hostname,
    port: Number(url.port) || undefined,
    useSSL,
    ...credentialsOf(settings),
    region: settings.s3Region,
    pathStyle: true,
    transport: { request: request as typeof http.request },
    transportAgent: new protocol.Agent({ keepAlive: true, timeout: 4000 }),
    // Its own retries send a stream that has been read already.
    retryOptions: { disableRetry: true },
  });
  // Uploads are hashed once, on their way in. Signing each body would hash them again here and in the store.
  client.enableSHA256 = false;
  return client;
}

/** What a healthy store does now and then: it throttles, fails one request, or closes an idle connection. */
function isTransient(error: unknown): boolean {
  const codes = /^(SlowDown|InternalError|ServiceUnavailable|RequestTimeout|ECONNRESET|EPIPE)/;
  return /Retryable HTTP status/.test(messageOf(error)) || codes.test(codeOf(error));
}

/** Tells an outage of the store from a fault in the request. */
export function explainS3(error: unknown): unknown {
  const codes = /^(XMinio(?!Invalid\w+Name)|NoSuchBucket|AccessDenied|QuotaExceeded|InvalidAccessKeyId|ExpiredToken)/;
  const hasNoKeys = /^Unable to get credentials/.test(messageOf(error));
  const refused = isTransient(error) || hasNoKeys || codes.test(codeOf(error));
  return refused || isNetworkError(error)
    ? new Unavailable('The object store is unavailable', { cause: error })
    : error;
}

/** Whether `s3` failed because the store's policy forbids the request. */
export const isDenial = (error: unknown): boolean => codeOf((error as Error).cause) === 'AccessDenied';

/** Makes a request, up to four times within about a second. A store that is down or frozen fails it at once. */
export async function s3<Result>(request: () => Promise<Result>): Promise<Result> {
  for (let tries = 1; ; tries++) {
    try {
      return await request();
    } catch (error) {
      if (tries === 4 || !isTransient(error)) throw explainS3(error);
      await sleep(50 * 2 ** tries * (1 + Math.random()));
    }
  }
}

/**
 * One PUT of an object or a part, without joining the chunks. Returns the ETag. This, `enableSHA256` and the steps of a
 * multipart upload are the client's internals, so its version is pinned. Its public `putObject` copies and hashes every
 * body, sends one part at a time, and leaves the parts behind when its source fails.
 */
export async function putBytes(
  client: Client,
  target: { bucketName: string; objectName: string; query?: string },
  chunks: Buffer[],
): Promise<string> {
  const headers = { 'content-length': String(chunks.reduce((sum, chunk) => sum + chunk.length, 0)) };
  const response = await s3(() =>
    client.makeRequestStreamAsync({ method: 'PUT', headers, ...target }, Readable.from(chunks), '', [200], ''),
  );
  response.resume();
  return response.headers.etag?.replaceAll('"', '') ?? '';
}
