import { createReadStream, openAsBlob } from 'node:fs';
import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { DetailedError, Upload } from 'tus-js-client';
import { messageOf } from '#platform';
import type { Item, LocalFile } from './item.js';

export interface Target {
  baseUrl: string;
  apiKey: string;
}

export interface RemoteAsset {
  id: string;
  status: string;
  stages: Record<string, { status: string; reason?: string }>;
}

export interface Uploaded {
  id: string;
  duplicate: boolean;
}

interface Group {
  id: string;
  name: string;
}

export class ApiError extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

const retryDelays = [500, 1000, 2000, 4000, 8000];
const resumablePath = '/v1/upload/resumable';

/** The few calls of the public API that an import needs. Deduplication makes each safe to repeat. */
export class ApiClient {
  private readonly root: string;
  private readonly headers: Record<string, string>;

  constructor({ baseUrl, apiKey }: Target) {
    this.root = baseUrl.replace(/(?<!\/)\/+$/, '');
    this.headers = { authorization: `Bearer ${apiKey}` };
  }

  /** So that a wrong address or key is one error, and not one for each file. */
  async check(): Promise<void> {
    await this.request('/v1/assets?limit=1', {}, []).catch((error: unknown) => {
      throw new Error(`Cannot use ${this.root}: ${messageOf(error)}`);
    });
  }

  async upload(item: Item): Promise<Uploaded> {
    const body = await formFor(item);
    body.set('file', await openAsBlob(item.path), basename(item.path));
    return this.createAsset(body);
  }

  /** Gives the upload's id. Its `Location` is not followed, as the public address may not be the one that we can reach. */
  async beginResumable({ path, size }: LocalFile): Promise<string> {
    const headers = {
      'tus-resumable': '1.0.0',
      'upload-length': String(size),
      'upload-metadata': `name ${Buffer.from(basename(path)).toString('base64')}`,
    };
    return basename((await this.request(resumablePath, { method: 'POST', headers })).headers.get('location') ?? '');
  }

  async finishResumable(item: Item, id: string): Promise<Uploaded> {
    const s3Key = `tus-uploads/${id}`;
    const source = createReadStream(item.path);
    await new Promise((onSuccess, reject) => {
      const onError = (error: Error): void => {
        const response = error instanceof DetailedError && error.originalResponse;
        if (!response) return reject(error);
        const status = response.getStatus();
        reject(new ApiError(status, response.getBody() || `the server answered ${status}`));
      };
      source.on('error', reject);
      // In chunks, as proxies limit the size of one request.
      const uploadUrl = `${this.root}${resumablePath}/${s3Key}`;
      const chunkSize = 32 * 1024 ** 2;
      new Upload(source, { uploadUrl, headers: this.headers, chunkSize, retryDelays, onSuccess, onError }).start();
    }).finally(() => source.destroy());
    const body = await formFor(item);
    body.set('s3Key', s3Key);
    return this.createAsset(body);
  }

  async asset(id: string): Promise<RemoteAsset> {
    return (await (await this.request(`/v1/assets/${id}`)).json()) as RemoteAsset;
  }

  async groups(): Promise<Group[]> {
    return (await (await this.request('/v1/dam/groups')).json()) as Group[];
  }

  async createGroup(name: string): Promise<Group> {
    return (await this.post('/v1/dam/groups', { name })) as Group;
  }

  async addToGroup(id: string, ids: string[]): Promise<void> {
    await this.post(`/v1/dam/groups/${id}/assets`, { ids });
  }

  async relate(sourceAssetId: string, targetAssetId: string, relationshipType: string): Promise<void> {
    await this.post('/v1/dam/relationships', { sourceAssetId, targetAssetId, relationshipType });
  }

  async post(path: string, body: object, method = 'POST'): Promise<unknown> {
    const headers = { 'content-type': 'application/json' };
    return (await this.request(path, { method, headers, body: JSON.stringify(body) })).json();
  }

  private async createAsset(body: FormData): Promise<Uploaded> {
    // So that the files are processed in order, and the tenant's other uploads go ahead of them.
    body.set('config', JSON.stringify({ priority: 'bulk' }));
    const response = await this.request('/v1/assets', { method: 'POST', body });
    return { id: ((await response.json()) as { id: string }).id, duplicate: response.status === 200 };
  }

  async request(
    path: string,
    init: Omit<RequestInit, 'headers'> & { headers?: Record<string, string> } = {},
    [delay, ...later] = retryDelays,
  ): Promise<Response> {
    const headers = { ...this.headers, ...init.headers };
    // Refusing redirects stops fetch from keeping a copy of the whole body in case of one.
    const response = await fetch(this.root + path, { ...init, headers, redirect: 'error', window: null }).catch(
      (error: unknown) => error as Error,
    );
    if (!(response instanceof Error) && response.ok) return response;
    const passing =
      response instanceof Error ||
      [429, 502, 503, 504].includes(response.status) ||
      response.headers.has('retry-after');
    if (!passing || delay === undefined) throw await failureOf(response);
    await sleep(delay);
    return this.request(path, init, later);
  }
}

async function formFor({ sidecar, state }: Item): Promise<FormData> {
  const body = new FormData();
  if (state === 'hidden') body.set('requiresSignature', 'true');
  if (sidecar)
    body.set('sidecar', sidecar.xmp ? new Blob([sidecar.xmp]) : await openAsBlob(sidecar.file.path), 'sidecar.xmp');
  return body;
}

async function failureOf(response: Response | Error): Promise<Error> {
  if (response instanceof Error) return new Error(messageOf(response.cause ?? response));
  const text = await response.text();
  const isJson = response.headers.get('content-type')?.startsWith('application/json');
  const body = isJson ? (JSON.parse(text) as { message?: string; error?: { message?: string } }) : undefined;
  const message = body ? (body.message ?? body.error?.message) : response.headers.has('tus-resumable') && text;
  return new ApiError(response.status, message || `the server answered ${response.status}`);
}
