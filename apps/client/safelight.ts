import { SafelightError } from './error.js';
import { sendResumably, type Transfer } from './resumable.js';
import type {
  Asset,
  AssetList,
  AssetPatch,
  Deliverable,
  ListQuery,
  Merged,
  RenderParameters,
  SearchInput,
  SearchResults,
  Token,
  TokenInput,
  Uploaded,
  UploadFields,
} from './types.js';
import { atWidths, defaultWidths, nextLoader, versioned, withParameters } from './urls.js';
import { verifyWebhook } from './webhooks.js';

export interface SafelightOptions {
  baseUrl: string;
  /** A key or a token. A function is asked before each request, so it can renew a token. */
  apiKey: string | (() => string | Promise<string>);
  /** With an organization's key, the end user who owns what is made. */
  userId?: string;
}

interface Repeatable {
  /** For 24 hours, a repeat with the same key gets the first answer and costs nothing. */
  idempotencyKey?: string;
}

export type UploadOptions = UploadFields & Partial<Transfer> & Repeatable;
interface Expiry {
  /** Seconds. */
  expiresIn?: number;
}

const resumableFrom = 8 * 1024 ** 2;

function formOf(file: Blob, name: string, fields: object = {}): FormData {
  const form = new FormData();
  for (const [field, value] of Object.entries(fields))
    if (value !== undefined) form.set(field, typeof value === 'string' ? value : JSON.stringify(value));
  form.set('file', file, name);
  return form;
}

const nameOf = (file: Blob): string => ('name' in file ? String(file.name) : 'untitled');
const queryOf = (values: object): string =>
  new URLSearchParams(
    Object.entries(values).flatMap(([name, value]): [string, string][] =>
      value === undefined ? [] : [[name, String(value)]],
    ),
  ).toString();

/** Safelight's REST API, from Node or a browser. A call that is refused throws a `SafelightError`. */
export class Safelight {
  readonly loader = nextLoader;
  readonly verifyWebhook = verifyWebhook;
  private readonly baseUrl: string;

  constructor(private readonly options: SafelightOptions) {
    this.baseUrl = options.baseUrl.replace(/\/$/, '');
  }

  /** Any route that answers JSON, such as `request('GET', '/v1/people')`. */
  async request<Answer = unknown>(
    method: string,
    path: string,
    body?: object,
    signal?: AbortSignal,
    idempotencyKey?: string,
  ): Promise<Answer> {
    const isJson = body !== undefined && !(body instanceof FormData);
    const response = await fetch(this.baseUrl + path, {
      method,
      headers: {
        ...(await this.headers()),
        ...(isJson && { 'content-type': 'application/json' }),
        ...(idempotencyKey && { 'idempotency-key': idempotencyKey }),
      },
      body: isJson ? JSON.stringify(body) : body,
      signal,
    });
    if (!response.ok) throw SafelightError.from(response.status, await response.text());
    return (await response.json()) as Answer;
  }

  /** A file of over 8 MB is sent in pieces, and goes on after a dropped connection. A smaller one reports its progress once. */
  async upload(
    file: Blob,
    { name = nameOf(file), onProgress, signal, idempotencyKey, ...fields }: UploadOptions = {},
  ): Promise<Uploaded> {
    // A repeat in pieces would be another upload to register, and so another request.
    if (file.size > resumableFrom && !idempotencyKey) {
      const s3Key = await sendResumably(file, `${this.baseUrl}/v1/upload/resumable`, () => this.headers(), {
        name,
        onProgress,
        signal,
      });
      return this.register(s3Key, fields);
    }
    const form = formOf(file, name, fields);
    const uploaded = await this.request<Uploaded>('POST', '/v1/assets', form, signal, idempotencyKey);
    onProgress?.(file.size, file.size);
    return uploaded;
  }

  /** Makes an asset of what another uploader, such as Uppy, has sent. It takes the TUS upload's URL, or a direct upload's key. */
  register(upload: string, { idempotencyKey, ...fields }: UploadFields & Repeatable = {}): Promise<Uploaded> {
    const s3Key = /tus-uploads\/\w+$/.exec(upload)?.[0] ?? upload;
    return this.request('POST', '/v1/assets', { ...fields, s3Key }, undefined, idempotencyKey);
  }

  /** Waits for ingest to end. It throws if the asset has failed or is blocked. */
  async ready(id: string, { signal = AbortSignal.timeout(3_600_000) } = {}): Promise<Asset> {
    for (let delay = 100; ; delay = Math.min(2000, delay * 1.5)) {
      const asset = await this.request<Asset>('GET', pathOf(id), undefined, signal);
      if (asset.status === 'completed') return asset;
      if (!['queued', 'active', 'pending_upload'].includes(asset.status)) {
        const reason = Object.values(asset.stages).find(({ status }) => status === 'failed')?.reason;
        throw new SafelightError(422, `The asset is ${asset.status}${reason ? `: ${reason}` : ''}`);
      }
      await new Promise((resolve) => setTimeout(resolve, delay));
    }
  }

  get(id: string): Promise<Asset> {
    return this.request('GET', pathOf(id));
  }

  /** Nothing if no asset has the path. */
  async getByPath(path: string): Promise<Asset | undefined> {
    return (await this.list({ path })).data[0];
  }

  list(query: ListQuery = {}): Promise<AssetList> {
    return this.request('GET', `/v1/assets?${queryOf(query)}`);
  }

  /** Every asset that matches, a page at a time by cursor. With `fields`, each has only those and its id. */
  async *all<Field extends keyof Asset = keyof Asset>({
    fields,
    ...query
  }: Omit<ListQuery, 'page' | 'cursor' | 'fields'> & { fields?: Field[] } = {}): AsyncGenerator<
    Pick<Asset, 'id' | Field>
  > {
    let cursor: string | undefined;
    do {
      const { data, pagination } = await this.list({ limit: 100, ...query, fields: fields?.join(), cursor });
      yield* data;
      cursor = pagination.nextCursor ?? undefined;
    } while (cursor);
  }

  search({ page, limit, ...body }: SearchInput): Promise<SearchResults> {
    return this.request('POST', `/v1/search?${queryOf({ page, limit })}`, body);
  }

  async update(id: string, patch: AssetPatch): Promise<void> {
    await this.request('PATCH', pathOf(id), patch);
  }

  replace(id: string, file: Blob): Promise<Asset> {
    return this.request('PUT', `${pathOf(id)}/file`, formOf(file, nameOf(file)));
  }

  /** Gives one asset what was written on its copies, and moves those to the trash. */
  merge(keepId: string, ids: string[]): Promise<Merged> {
    return this.request('POST', '/v1/assets/merge', { keepId, ids });
  }

  /** To the trash, or with `force` for good. */
  async delete(id: string, { force = false } = {}): Promise<void> {
    await this.request('DELETE', `${pathOf(id)}?force=${force}`);
  }

  /** For your server to hand to one end user. */
  createToken(input: TokenInput): Promise<Token> {
    return this.request('POST', '/v1/tokens', input);
  }

  url(asset: Deliverable, parameters: RenderParameters = {}): string {
    if (!asset.url) throw new Error('This asset has no file yet, and so no URL');
    return withParameters(asset.url, versioned(asset, parameters));
  }

  srcset(
    asset: Deliverable & { width?: number | null },
    parameters: RenderParameters = {},
    widths = defaultWidths,
  ): string {
    return atWidths(parameters, widths, asset.width)
      .map((sized) => `${this.url(asset, sized)} ${sized.w}w`)
      .join(', ');
  }

  /** It ends within a quarter more than `expiresIn`, and stays the same meanwhile, so that a browser can cache by it. */
  async signedUrl(
    asset: Deliverable,
    parameters: RenderParameters = {},
    { expiresIn = 3600 }: Expiry = {},
  ): Promise<string> {
    const step = Math.ceil(expiresIn / 4);
    const queryParams = {
      ...versioned(asset, parameters),
      exp: Math.ceil((Date.now() / 1000 + expiresIn) / step) * step,
    };
    const { signedUrl } = await this.request<{ signedUrl: string }>('POST', `${pathOf(asset.id)}/sign-delivery`, {
      urlPath: `/render/${asset.id}`,
      queryParams,
    });
    return this.url({ ...asset, version: 1 }) + signedUrl.slice(signedUrl.indexOf('?'));
  }

  async signedSrcset(
    asset: Deliverable & { width?: number | null },
    parameters: RenderParameters = {},
    widths = defaultWidths,
    expiry: Expiry = {},
  ): Promise<string> {
    const entries = atWidths(parameters, widths, asset.width).map(
      async (sized) => `${await this.signedUrl(asset, sized, expiry)} ${sized.w}w`,
    );
    return (await Promise.all(entries)).join(', ');
  }

  private async headers(): Promise<Record<string, string>> {
    const { apiKey, userId } = this.options;
    // A header holds bytes, and Safelight reads these as UTF-8.
    const user = userId && String.fromCharCode(...new TextEncoder().encode(userId));
    return {
      authorization: `Bearer ${typeof apiKey === 'string' ? apiKey : await apiKey()}`,
      ...(user && { 'x-external-user-id': user }),
    };
  }
}

const pathOf = (id: string): string => `/v1/assets/${encodeURIComponent(id)}`;
