import { randomUUID } from 'node:crypto';
import { openAsBlob } from 'node:fs';
import { ApiError, type ApiClient } from '../api-client.js';
import type { ListedResource } from './account.js';

/** Proxies limit the size of one request. */
const chunkBytes = 32 * 1024 ** 2;

type Version = Pick<ListedResource, 'version' | 'bytes'>;

export const keyOf = ({ type, public_id }: Pick<ListedResource, 'type' | 'public_id'>): string =>
  `${type}/${public_id.normalize()}`;

const encodeContext = (context: Record<string, string>): string =>
  Object.entries(context)
    .map((pair) => pair.map((text) => text.replace(/[=|]/g, '\\$&')).join('='))
    .join('|');

/** A tenant of ours, through the same API as Cloudinary's. */
export class Destination {
  private constructor(
    private readonly api: ApiClient,
    private readonly root: string,
  ) {}

  static async of(api: ApiClient): Promise<Destination> {
    await api.check();
    const { slug } = (await (await api.request('/v1/account/settings')).json()) as { slug: string };
    return new Destination(api, `/v1_1/${slug}`);
  }

  /** Of the files that it has, by `keyOf`. */
  async versions(resourceType: string): Promise<Map<string, Version>> {
    const versions = new Map<string, Version>();
    let cursor = '';
    do {
      const response = await this.api.request(
        `${this.root}/resources/${resourceType}?max_results=500&fields=version,bytes&next_cursor=${cursor}`,
      );
      const page = (await response.json()) as { resources: ListedResource[]; next_cursor?: string };
      for (const resource of page.resources)
        versions.set(keyOf(resource), { version: resource.version, bytes: resource.bytes });
      cursor = page.next_cursor ?? '';
    } while (cursor);
    return versions;
  }

  async upload(resource: ListedResource, path: string): Promise<void> {
    const { public_id, type, format, version, created_at, asset_folder, display_name, tags = [], context } = resource;
    const fields = {
      public_id,
      type,
      version,
      created_at,
      asset_folder,
      display_name,
      tags: tags.join(),
      context: encodeContext(context?.custom ?? {}),
    };
    const name = (public_id.split('/').pop() ?? '') + (format && resource.resource_type !== 'raw' ? `.${format}` : '');
    const file = await openAsBlob(path);
    const id = randomUUID();
    for (let start = 0; start === 0 || start < file.size; start += chunkBytes) {
      const chunk = file.slice(start, start + chunkBytes);
      const body = new FormData();
      for (const [field, value] of Object.entries(fields)) body.set(field, String(value ?? ''));
      body.set('file', chunk, name);
      const headers = {
        'content-range': `bytes ${start}-${start + chunk.size - 1}/${file.size}`,
        'x-unique-upload-id': id,
      };
      await (
        await this.api.request(`${this.root}/${resource.resource_type}/upload`, { method: 'POST', headers, body })
      ).text();
    }
  }

  /** One that has this name already is left as it is. */
  async create(kind: 'transformations' | 'upload_presets', fields: object): Promise<void> {
    await this.api.post(`${this.root}/${kind}`, fields).catch((error: unknown) => {
      if (!(error instanceof ApiError && error.status === 409)) throw error;
    });
  }
}
