import { lookup, promises as dns } from 'node:dns';
import { isIP, type LookupFunction } from 'node:net';
import { unescape } from 'node:querystring';
import { pipeline } from 'node:stream';
import { createUnzip } from 'node:zlib';
import { Agent, buildConnector, type Dispatcher } from 'undici';
import type { Settings } from '../config/settings.js';
import { BadGateway, BadInput, codeOf, messageOf, Refusal, TimedOut, TooLarge } from '../errors.js';
import { version } from '../runtime/package.js';
import { AddressPolicy } from './address-policy.js';

export interface RemoteFile {
  /** After redirects. */
  url: URL;
  headers: Dispatcher.ResponseData['headers'];
  body: AsyncIterable<Buffer>;
}

export interface RemoteAnswer extends RemoteFile {
  status: number;
  close: () => void;
}

interface OpenOptions {
  signal?: AbortSignal;
  headers?: Record<string, string>;
  /** A redirect that may not be followed is the answer, without its body. */
  mayFollow?: (target: URL) => boolean;
}

export interface FetchLimits {
  maxBytes: number;
  /** For the whole exchange. */
  seconds: number;
  signal?: AbortSignal;
}

/** The one way to an address that a tenant has supplied. */
export class Outbound {
  private readonly agent: Agent;
  private readonly policy: AddressPolicy;

  constructor(
    private readonly settings: Pick<Settings, 'allowPrivateHosts' | 'maxRedirects' | 'remoteSilenceSeconds'>,
  ) {
    const silence = settings.remoteSilenceSeconds * 1000;
    this.policy = new AddressPolicy(settings.allowPrivateHosts);
    const connect = checkedConnector(this.policy);
    this.agent = new Agent({ connect, headersTimeout: silence, bodyTimeout: silence });
  }

  /** Every failure, of the request or of reading its body, is a `Refusal` that says what the remote server did. */
  async get(address: string, { maxBytes, seconds, signal: cancel }: FetchLimits): Promise<RemoteFile> {
    const deadline = AbortSignal.timeout(seconds * 1000);
    const signal = cancel ? AbortSignal.any([cancel, deadline]) : deadline;
    const start = parseRemoteUrl(address);
    const explain = (error: unknown): unknown =>
      deadline.aborted ? new TimedOut(`${start.host} did not finish within the limit of ${seconds} s`, 502) : error;
    const tooLarge = (): TooLarge => new TooLarge(`The remote file is larger than the limit of ${maxBytes} bytes`);

    const { url, status, headers, body, close } = await this.open(start, { signal }).catch((error: unknown) => {
      throw explain(error);
    });
    if (status !== 200 || Number(headers['content-length']) > maxBytes) {
      close();
      throw status === 200 ? tooLarge() : new BadGateway(`${url.host} answered ${status}`);
    }
    async function* counted(): AsyncIterable<Buffer> {
      let size = 0;
      try {
        for await (const chunk of body) {
          size += chunk.length;
          if (size > maxBytes) throw tooLarge();
          yield chunk;
        }
      } catch (error) {
        throw explain(error);
      }
    }
    return { url, headers, body: counted() };
  }

  /** As `get`, with any status and no limit but that on silence. Read its body, or close it. */
  async open(start: URL, { headers: sent, signal, mayFollow }: OpenOptions): Promise<RemoteAnswer> {
    let url = start;
    const explain = (error: unknown): Refusal => {
      if (error instanceof Refusal) return error;
      if (/_(HEADERS|BODY)_TIMEOUT/.test(codeOf(error)))
        return new TimedOut(`${url.host} sent nothing for ${this.settings.remoteSilenceSeconds} s`, 502);
      return new BadGateway(
        `Could not fetch from ${url.host}: ${codeOf(error) === 'ENOTFOUND' ? 'there is no such host' : messageOf(error)}`,
      );
    };
    for (let redirects = 0; ; redirects++) {
      const {
        statusCode: status,
        headers,
        body,
      } = await this.request(url, signal, undefined, sent).catch((error: unknown) => Promise.reject(explain(error)));
      // A short body is read to its end, which keeps the connection for the next request.
      const close = (): void =>
        void body.dump({ limit: 16 * 1024, signal: AbortSignal.timeout(1000) }).catch(() => undefined);
      const next =
        [301, 302, 303, 307, 308].includes(status) && typeof headers.location === 'string' && headers.location;
      body.on('error', () => undefined);
      if (next) close();
      const target = next && parseRemoteUrl(escapeBytes(next), url);
      if (!target || mayFollow?.(target) === false) {
        const read = async function* (): AsyncIterable<Buffer> {
          try {
            yield* decoded(body, headers['content-encoding']);
          } catch (error) {
            throw explain(error);
          }
        };
        return { url, status, headers, body: read(), close };
      }
      if (redirects === this.settings.maxRedirects)
        throw new BadGateway(`The URL redirects more than the limit of ${redirects} times`);
      url = target;
    }
  }

  /** Refuses an address that could never be called. A name that does not resolve at present passes. */
  async assertAllowed(url: URL): Promise<void> {
    const host = hostOf(url);
    const addresses = await dns.lookup(host, { all: true }).catch(() => []);
    if (addresses.length > 0 && !addresses.some(({ address }) => this.policy.allows(host, address, portOf(url))))
      throw privateAddress(host);
  }

  /** Posts JSON, follows no redirect, and gives the status and the start of the answer. */
  async post(
    address: string,
    body: string,
    headers: Record<string, string>,
    seconds: number,
  ): Promise<{ status: number; response: string }> {
    const deadline = AbortSignal.timeout(seconds * 1000);
    const answer = await this.request(parseRemoteUrl(address), deadline, body, {
      ...headers,
      'content-type': 'application/json',
    }).catch((error: unknown) => {
      throw deadline.aborted ? new BadGateway(`No answer in ${seconds} s`) : error;
    });
    return { status: answer.statusCode, response: await startOf(answer.body) };
  }

  private request(
    { origin, pathname, search, username, password }: URL,
    signal: AbortSignal | undefined,
    body?: string,
    more: Record<string, string> = {},
  ): Promise<Dispatcher.ResponseData> {
    const credentials = username && {
      authorization: `Basic ${Buffer.from(unescape(`${username}:${password}`)).toString('base64')}`,
    };
    const headers = {
      'user-agent': `Safelight/${version}`,
      accept: '*/*',
      'accept-encoding': 'identity',
      ...credentials,
      ...more,
    };
    const method = body === undefined ? 'GET' : 'POST';
    return this.agent.request({ method, body, origin, path: pathname + search, headers, signal });
  }
}

/** Object stores send a file that was stored compressed as it is, whatever is asked. */
function decoded(body: Dispatcher.ResponseData['body'], header: string | string[] = ''): AsyncIterable<Buffer> {
  const coding = String(header).toLowerCase();
  if (/^((x-)?gzip|deflate)$/.test(coding)) return pipeline(body, createUnzip(), () => undefined);
  // As in browsers, any other word, such as a charset that was put here by mistake, means nothing.
  if (!/\b(br|zstd|gzip|deflate|compress)\b/.test(coding)) return body;
  body.on('error', () => undefined).destroy();
  throw new BadGateway(`The file was sent with Content-Encoding: ${coding}, and only gzip and deflate are read`);
}

/** A header arrives as one character for each byte. Browsers send such bytes of an address back as they came. */
const escapeBytes = (header: string): string =>
  header.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`);

export function parseRemoteUrl(address: string, base?: URL): URL {
  const url = URL.parse(address, base?.href);
  if (url?.protocol !== 'http:' && url?.protocol !== 'https:')
    throw new BadInput(`${base ? 'A redirect' : 'url'} must be an http:// or https:// address`);
  return url;
}

const hostOf = ({ hostname }: Pick<URL, 'hostname'>): string => hostname.replace(/^\[|\]$/g, '');
const portOf = ({ port, protocol }: Pick<URL, 'port' | 'protocol'>): number =>
  Number(port) || (protocol === 'https:' ? 443 : 80);
const privateAddress = (host: string): BadInput =>
  new BadInput(`${host} is a private address. The deployment can allow it in SAFELIGHT_ALLOW_PRIVATE_HOSTS`);

/** Checks the very addresses that the socket will use, so that a name cannot resolve one way for the check and another after. */
function checkedConnector(policy: AddressPolicy): buildConnector.connector {
  return (options, callback) => {
    const host = hostOf(options);
    const port = portOf(options);
    if (isIP(host) && !policy.allows(host, host, port)) return callback(privateAddress(host), null);
    const checkedLookup: LookupFunction = (name, lookupOptions, done) => {
      lookup(name, { ...lookupOptions, all: true }, (error, addresses) => {
        const allowed = error ? [] : addresses.filter(({ address }) => policy.allows(host, address, port));
        done(error ?? (allowed.length > 0 ? null : privateAddress(host)), allowed);
      });
    };
    buildConnector({ lookup: checkedLookup, autoSelectFamily: true, timeout: 10_000 })(options, callback);
  };
}

/** The first 500 characters. A short body is read to its end, which keeps the connection for the next request. */
async function startOf(body: AsyncIterable<Buffer>): Promise<string> {
  let bytes = Buffer.alloc(0);
  try {
    for await (const chunk of body) {
      bytes = Buffer.concat([bytes, chunk]);
      if (bytes.length > 64 * 1024) break;
    }
  } catch {
    // The status has been given, whatever becomes of the body.
  }
  return bytes.toString('utf8', 0, 2000).slice(0, 500).replaceAll('\0', '').toWellFormed();
}
