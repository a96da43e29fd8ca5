import { createHmac, timingSafeEqual } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { Settings } from '../config/settings.js';
import { Database } from '../database/database.js';
import { sql } from '../database/sql.js';
import { Forbidden } from '../errors.js';
import { ObjectStore } from '../objects/object-store.js';
import { requester } from '../waiting/requester.js';

export const linksPath = '/storage';

/** How a download presents itself. */
export interface Presentation {
  mimeType: string;
  name: string;
  inline: boolean;
}

/** What an upload must keep to. */
export interface UploadTerms {
  type: string;
  maxBytes?: number;
  origins?: string[] | null;
}

const grantSchema = z.object({
  exp: z.string(),
  asset: z.uuid().optional(),
  type: z.string().optional(),
  name: z.string().optional(),
  inline: z.string().optional(),
  max: z.string().optional(),
  origins: z.string().optional(),
});
type Grant = z.output<typeof grantSchema>;
type Method = 'GET' | 'PUT';

/**
 * Links by which a client reads or writes one object for a while, with no credential. They lead to the API, so that
 * nobody has to expose the store. Where the store has a public address, a link that writes is its presigned URL.
 */
@Injectable()
export class ObjectLinks {
  /** Kept only briefly, as a restore replaces it. */
  private readonly secret = new LRUCache<'secret', string>({
    max: 1,
    ttl: 5000,
    fetchMethod: () =>
      requester.detached(
        async () => (await this.database.one<{ secret: string }>(sql`SELECT secret FROM link_secret`)).secret,
      ),
  });

  constructor(
    private readonly settings: Settings,
    private readonly database: Database,
    private readonly objects: ObjectStore,
  ) {}

  /** What may stand before the key in a link's path, which clients send back as `s3Key`. */
  get pathPrefixes(): string[] {
    return [this.objects.bucket, new URL(this.settings.baseUrl + linksPath).pathname.slice(1)];
  }

  /** It always leads to the API, even where the store is public: a store cannot know that the asset has been taken down. */
  download(assetId: string, key: string, seconds: number, { mimeType, name, inline }: Presentation): Promise<string> {
    const query = { asset: assetId, type: mimeType, name, ...(inline && { inline: '1' }) };
    return this.throughApi('GET', key, seconds, query);
  }

  /** A store's own URL can hold a client to a type, but not to a size or an origin, so those uploads always come to the API. */
  upload(key: string, seconds: number, { type, maxBytes, origins }: UploadTerms): Promise<string> {
    const terms = {
      ...(maxBytes && { max: String(maxBytes) }),
      ...(origins?.length && { origins: origins.join(' ') }),
    };
    return this.settings.s3PublicUrl && Object.keys(terms).length === 0
      ? this.objects.publicUploadLink(key, seconds, type)
      : this.throughApi('PUT', key, seconds, { type, ...terms });
  }

  /** Throws unless the query is that of a link made here for this method and key, and still in time. */
  async verify(
    method: Method,
    key: string,
    query: unknown,
  ): Promise<Presentation & UploadTerms & { assetId?: string }> {
    const { data: link } = grantSchema.extend({ sig: z.string().regex(/^[\w-]{43}$/) }).safeParse(query);
    if (!link || !timingSafeEqual(Buffer.from(link.sig), Buffer.from(await this.sign(method, key, link))))
      throw new Forbidden('The signature of this link is missing or wrong');
    if (Number(link.exp) * 1000 < Date.now()) throw new Forbidden('This link has expired');
    const { type = '', name = '', inline, max, origins, asset } = link;
    const limits = { maxBytes: max ? Number(max) : undefined, origins: origins?.split(' ') };
    return { assetId: asset, type, mimeType: type, name, inline: inline === '1', ...limits };
  }

  private async throughApi(method: Method, key: string, seconds: number, more: Omit<Grant, 'exp'>): Promise<string> {
    const grant = { ...more, exp: String(Math.ceil(Date.now() / 1000) + seconds) };
    const query = new URLSearchParams({ ...grant, sig: await this.sign(method, key, grant) });
    return `${this.settings.baseUrl}${linksPath}/${key.split('/').map(encodeURIComponent).join('/')}?${query.toString()}`;
  }

  private async sign(
    method: Method,
    key: string,
    { exp, asset, type, name, inline, max, origins }: Grant,
  ): Promise<string> {
    return createHmac('sha256', await this.secret.forceFetch('secret'))
      .update(JSON.stringify([method, key, exp, asset, type, name, inline, max, origins]))
      .digest('base64url');
  }
}
