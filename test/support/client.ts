import assert from 'node:assert/strict';
import { basename } from 'node:path';
import { eventually, jobSeconds } from './eventually.js';
import { decode } from './pictures.js';
import { sample } from './samples.js';

/* eslint-disable @typescript-eslint/no-explicit-any -- tests look into JSON of every shape */
export interface Answer {
  status: number;
  headers: Headers;
  bytes: Buffer;
  body: any;
}

export async function request(url: string, init: RequestInit = {}): Promise<Answer> {
  const response = await fetch(url, { redirect: 'manual', ...init });
  const bytes = Buffer.from(await response.arrayBuffer());
  const isJson = response.headers.get('content-type')?.startsWith('application/json') && bytes.length > 0;
  return {
    status: response.status,
    headers: response.headers,
    bytes,
    body: isJson ? JSON.parse(bytes.toString()) : undefined,
  };
}

/** The slow models run only for the tests that ask for them. */
export const quick = { auto_tag: false, auto_summarize: false };

/** A tenant, as its programs see the service. */
export class Client {
  constructor(
    readonly connection: { baseUrl: string; cdnUrl: string; apiKey: string; orgId: string; keyId?: string },
    readonly headers: Record<string, string> = {},
  ) {}

  with(headers: Record<string, string>) {
    return new Client(this.connection, { ...this.headers, ...headers });
  }

  /** The same tenant, with another credential. */
  as(apiKey: string) {
    return new Client({ ...this.connection, apiKey });
  }

  /** An end user, with a token. */
  async user(userId: string, more: object = { scopes: ['read', 'upload', 'write'] }) {
    const { status, body } = await this.post('/v1/tokens', { userId, ...more });
    assert.equal(status, 201, JSON.stringify(body));
    return this.as(body.token);
  }

  replace({ id }: { id: string }, bytes: Buffer, name = 'file') {
    const form = new FormData();
    form.set('file', new Blob([bytes]), name);
    return this.call('PUT', `/v1/assets/${id}/file`, form);
  }

  call(method: string, path: string, body?: unknown) {
    const isJson = body !== undefined && !(body instanceof FormData);
    return request(this.connection.baseUrl + path, {
      method,
      headers: {
        authorization: `Bearer ${this.connection.apiKey}`,
        ...(isJson && { 'content-type': 'application/json' }),
        ...this.headers,
      },
      body: (isJson && typeof body !== 'string' ? JSON.stringify(body) : body) as BodyInit,
    });
  }

  get(path: string) {
    return this.call('GET', path);
  }

  post(path: string, body?: unknown) {
    return this.call('POST', path, body);
  }

  patch(path: string, body: unknown) {
    return this.call('PATCH', path, body);
  }

  delete(path: string, body?: unknown) {
    return this.call('DELETE', path, body);
  }

  /** Uploads a picture without waiting for a model. */
  store(file: Buffer | string, fields: Record<string, any> = {}) {
    return this.upload(file, { ...fields, config: { vectorize: false, ...fields.config } });
  }

  /** A render that must succeed, decoded. */
  async picture(asset: { id: string }, parameters: Record<string, unknown> | string = {}) {
    const { status, body, bytes } = await this.render(asset, parameters);
    assert.equal(status, 200, JSON.stringify(body));
    return { ...(await decode(bytes)), bytes };
  }

  /** A URL at the edge, signed through the API. */
  async signed(asset: { id: string }, queryParams: object) {
    const { body } = await this.post(`/v1/assets/${asset.id}/sign-delivery`, {
      urlPath: `/render/${asset.id}`,
      queryParams,
    });
    return this.connection.cdnUrl + body.signedUrl;
  }

  send(bytes: Buffer | string, { name = 'file', type = '', query = '', ...fields }: Record<string, any> = {}) {
    const form = new FormData();
    if (typeof fields.config !== 'string') fields.config = { ...quick, ...fields.config };
    form.set('file', new Blob([bytes], { type }), name);
    for (const [field, value] of Object.entries(fields))
      form.set(field, typeof value === 'string' ? value : JSON.stringify(value));
    return this.post(`/v1/assets${query}`, form);
  }

  /** Uploads bytes, or a sample by its path, and gives the record once ingest has ended. */
  async upload(file: Buffer | string, fields: Record<string, any> = {}) {
    const sent = await (typeof file === 'string'
      ? this.send(sample(file), { name: basename(file), ...fields })
      : this.send(file, fields));
    assert.equal(sent.status, 201, JSON.stringify(sent.body));
    return this.settled(sent.body.id);
  }

  settled(id: string, limitSeconds = jobSeconds()) {
    return eventually(async () => {
      const { body } = await this.get(`/v1/assets/${id}`);
      assert.doesNotMatch(body.status, /queued|active/, JSON.stringify(body.stages));
      return body;
    }, limitSeconds);
  }

  /** The names of the hits, in order. */
  async find(query: string, options: object = {}): Promise<string[]> {
    const { status, body } = await this.post('/v1/search', { query, ...options });
    assert.equal(status, 200, JSON.stringify(body));
    return body.results.map((hit: any) => hit.originalName);
  }

  /** Straight from the edge, with no credential. */
  render(
    asset: { id: string },
    parameters: Record<string, unknown> | string = {},
    headers: Record<string, string> = {},
  ) {
    const query = new URLSearchParams(parameters as Record<string, string>).toString();
    return request(`${this.connection.cdnUrl}/render/${asset.id}${query && '?'}${query}`, { headers });
  }
}

/** Follows one redirect, as a browser does: without the credential. */
export function follow({ status, headers, body }: Answer) {
  assert.equal(status, 302, JSON.stringify(body));
  return request(headers.get('location'));
}

/** What a refused call is expected to match. */
export const refusal = (status: number, message: RegExp) => ({
  status,
  body: { message: expect.stringMatching(message), cost: '$0.0000' },
});
