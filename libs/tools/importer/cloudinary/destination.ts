import { hash, randomUUID } from 'node:crypto';
import { openAsBlob } from 'node:fs';
import { encodePath } from '#assets';
import { ApiError, type ApiClient } from '../api-client.js';
import type { ListedResource } from './account.js';

/** Proxies limit the size of one request. */
const chunkBytes = 32 * 1024 ** 2;

export type Version = Pick<ListedResource, 'version' | 'bytes'> & { imported?: string | null };

type Annotation = Record<string, string | undefined> & { imported: string };

export const keyOf = ({ type, public_id }: Pick<ListedResource, 'type' | 'public_id'>): string =>
  `${type}/${public_id.normalize()}`;

const encodeContext = (context: Record<string, string>): string =>
  Object.entries(context)
    .map((pair) => pair.map((text) => text.replace(/[=|]/g, '\\$&')).join('='))
    .join('|');

/** What can be edited at Cloudinary without a new version. By its digest, a later run tells an edit there from one here. */
export function annotationOf({ tags = [], context, asset_folder, display_name }: ListedResource): Annotation {
  const fields = { tags: tags.join(), context: encodeContext(context?.custom ?? {}), asset_folder, display_name };
  return { ...fields, imported: hash('sha256', JSON.stringify(fields)).slice(0, 16) };
}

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
        `${this.root}/resources/${resourceType}?max_results=500&fields=version,bytes,imported&next_cursor=${cursor}`,
      );
      const page = (await response.json()) as { resources: (ListedResource & Version)[]; next_cursor?: string };
      for (const { version, bytes, imported, ...resource } of page.resources)
        versions.set(keyOf(resource), { version, bytes, imported });
      cursor = page.next_cursor ?? '';
    } while (cursor);
    return versions;
  }

  async upload(resource: ListedResource, path: string): Promise<void> {
    const { public_id, type, format, version, created_at } = resource;
    const fields = { public_id, type, version, created_at, ...annotationOf(resource) };
    const name = (public_id.split('/').pop() ?? '') + (format && resource.resource_type !== 'raw' ? `.${format}` : '');
    const file = await openAsBlob(path);
    const id = randomUUID();
    for (let start = 0; start === 0 || start < file.size; start += chunkBytes) {
      const chunk = file.slice(start, start + chunkBytes);
      const body = new FormData();
      for (const [field, value] of Object.entries<string | number | undefined>(fields))
        body.set(field, String(value ?? ''));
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

  async annotate(resource: ListedResource): Promise<void> {
    const { resource_type, type, public_id } = resource;
    await this.api.post(
      `${this.root}/resources/${resource_type}/${type}/${encodePath(public_id)}`,
      annotationOf(resource),
    );
  }

  /** To the trash. */
  async destroy({ resource_type, type, public_id }: ListedResource): Promise<void> {
    await this.api.post(`${this.root}/${resource_type}/destroy`, { public_id, type });
  }

  async saveTransformation(name: string, transformation: string): Promise<void> {
    const path = `${this.root}/transformations`;
    if (await this.create(path, { name, transformation })) return;
    await this.api.post(path, { transformation: name, unsafe_update: transformation }, 'PUT');
  }

  /** An update would keep the settings that the preset no longer has. */
  async savePreset(name: string, fields: object): Promise<void> {
    const path = `${this.root}/upload_presets`;
    if (await this.create(path, fields)) return;
    await (await this.api.request(`${path}/${encodeURIComponent(name)}`, { method: 'DELETE' })).text();
    await this.api.post(path, fields);
  }

  /** Gives false if the name is in use. */
  private create(path: string, fields: object): Promise<boolean> {
    return this.api.post(path, fields).then(
      () => true,
      (error: unknown) => (error instanceof ApiError && error.status === 409 ? false : Promise.reject(error as Error)),
    );
  }
}
