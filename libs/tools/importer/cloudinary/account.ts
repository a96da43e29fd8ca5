import { createWriteStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { signatureOf, textToSign, type StepInfo } from '#dialects';
import { messageOf } from '#platform';

/** As the Admin API lists it. */
export interface ListedResource {
  public_id: string;
  resource_type: string;
  type: string;
  format?: string;
  version: number;
  bytes: number;
  created_at: string;
  secure_url?: string;
  tags?: string[];
  context?: { custom?: Record<string, string> };
  asset_folder?: string;
  display_name?: string;
  access_mode?: string;
  access_control?: unknown[];
  moderation_status?: string;
  /** It has been deleted, and only a backup of it is kept. */
  placeholder?: boolean;
}

export interface ListedPreset {
  name: string;
  unsigned: boolean;
  settings: Record<string, unknown>;
}

const retryDelays = [1000, 4000, 16_000];
/** Of the hour's calls. The account's own programs still need some. */
const reservedShare = 0.1;
const usualWaitMs = 60_000;

/** JSON has one kind of number, and a side of `1.0` is the whole picture where `1` is a pixel. */
function keepingShares(key: string, value: unknown, context?: { source?: string }): unknown {
  return /^(width|height|x|y)$/.test(key) && Number.isInteger(value) && context?.source?.includes('.')
    ? context.source
    : value;
}

/** An account at Cloudinary, which is only ever read. */
export class CloudinaryAccount {
  private readonly root: string;
  private readonly apiKey: string;
  private readonly apiSecret: string;
  private pausedUntil = 0;

  /** `address` is a `CLOUDINARY_URL`. */
  constructor(
    address: string,
    private readonly onPause: (until: Date) => void,
  ) {
    const url = URL.parse(address);
    if (!url?.username || !url.password || !url.hostname)
      throw new Error('The account must be given as cloudinary://KEY:SECRET@CLOUD');
    this.apiKey = decodeURIComponent(url.username);
    this.apiSecret = decodeURIComponent(url.password);
    this.root = `${url.searchParams.get('upload_prefix') ?? 'https://api.cloudinary.com'}/v1_1/${url.hostname}`;
  }

  /** The oldest first, so that they arrive in their order. */
  resources(resourceType: string): AsyncIterable<ListedResource[]> {
    return this.pages(`resources/${resourceType}`, 'resources', {
      direction: 'asc',
      tags: 'true',
      context: 'true',
      moderations: 'true',
    });
  }

  /** Without the `t_` that the list gives them. */
  async transformationNames(): Promise<string[]> {
    const pages = await Array.fromAsync(
      this.pages<{ name: string; named?: boolean }>('transformations', 'transformations', { named: 'true' }),
    );
    return pages.flat().flatMap(({ name, named }) => (named === false ? [] : name.replace(/^t_/, '')));
  }

  async transformation(name: string): Promise<StepInfo[]> {
    return (
      (await this.get('transformations', { transformation: `t_${name}`, max_results: '1' })) as { info: StepInfo[] }
    ).info;
  }

  async presets(): Promise<ListedPreset[]> {
    return (await Array.fromAsync(this.pages<ListedPreset>('upload_presets', 'presets'))).flat();
  }

  /** A public URL costs no call, but the account may optimize what that gives, or refuse it. The download API always gives the original. */
  async download(resource: ListedResource, path: string): Promise<void> {
    const { secure_url: url, type, bytes } = resource;
    if (url && type === 'upload' && (await this.save(url, path).catch(() => undefined)) === bytes) return;
    const params = {
      public_id: resource.public_id,
      type,
      ...(resource.format && { format: resource.format }),
      timestamp: String(Math.floor(Date.now() / 1000)),
    };
    const query = new URLSearchParams({
      ...params,
      api_key: this.apiKey,
      signature: signatureOf(textToSign(params), this.apiSecret),
    });
    const size = await this.save(`${this.root}/${resource.resource_type}/download?${query.toString()}`, path);
    if (size !== bytes) throw new Error(`Cloudinary sent ${size} bytes of a file that it lists with ${bytes}`);
  }

  private async *pages<Item>(path: string, field: string, query: Record<string, string> = {}): AsyncIterable<Item[]> {
    let cursor: string | undefined;
    do {
      const page = (await this.get(path, {
        ...query,
        max_results: '500',
        ...(cursor && { next_cursor: cursor }),
      })) as Record<string, Item[] | undefined> & { next_cursor?: string };
      yield page[field] ?? [];
      cursor = page.next_cursor;
    } while (cursor);
  }

  private async get(path: string, query: Record<string, string>): Promise<unknown> {
    await this.pause();
    const authorization = `Basic ${Buffer.from(`${this.apiKey}:${this.apiSecret}`).toString('base64')}`;
    const response = await this.request(`${this.root}/${path}?${new URLSearchParams(query).toString()}`, {
      authorization,
    });
    const { headers } = response;
    const left = Number(headers.get('x-featureratelimit-remaining') ?? Infinity);
    if (left <= reservedShare * Number(headers.get('x-featureratelimit-limit'))) this.pausedUntil = resetOf(response);
    return JSON.parse(await response.text(), keepingShares);
  }

  private async save(url: string, path: string): Promise<number> {
    const { body } = await this.request(url, {});
    await pipeline(body ?? [], createWriteStream(path));
    return (await stat(path)).size;
  }

  private async pause(): Promise<void> {
    if (this.pausedUntil <= Date.now()) return;
    this.onPause(new Date(this.pausedUntil));
    await sleep(this.pausedUntil - Date.now());
  }

  /** Waits out the rate limit, however long that takes, and tries a failure of the network or the server a few times. */
  private async request(url: string, headers: Record<string, string>, delays = retryDelays): Promise<Response> {
    const response = await fetch(url, { headers }).catch((error: unknown) => error as Error);
    if (!(response instanceof Error) && response.ok) return response;
    const problem = response instanceof Error ? messageOf(response.cause ?? response) : await problemOf(response);
    if (!(response instanceof Error) && [420, 429].includes(response.status)) {
      this.pausedUntil = Math.max(resetOf(response), Date.now() + 1000);
      await this.pause();
      return this.request(url, headers, delays);
    }
    const [delay, ...later] = delays;
    if (delay === undefined || !(response instanceof Error || response.status >= 500))
      throw new Error(`Cloudinary: ${problem}`);
    await sleep(delay);
    return this.request(url, headers, later);
  }
}

const resetOf = ({ headers }: Response): number =>
  Date.parse(headers.get('x-featureratelimit-reset') ?? '') || Date.now() + usualWaitMs;

async function problemOf(response: Response): Promise<string> {
  const body = (await response.json().catch(() => undefined)) as { error?: { message?: string } } | undefined;
  return body?.error?.message ?? response.headers.get('x-cld-error') ?? `it answered ${response.status}`;
}
