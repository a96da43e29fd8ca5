import { randomBytes, randomInt } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { BadInput, Conflict, Database, Settings } from '#platform';
import { Credentials, keyInputSchema, type Caller } from '#tenants';
import { partialConfigSchema } from '#upload';
import { CredentialRepository } from './credential.repository.js';

const maxCredentials = 20;
/** A URL that begins with one of these is another route's. */
const reservedSlugs = ['media', 'render', 'cloudinary', 'imgix', 'imgproxy'];

export const credentialInputSchema = keyInputSchema.extend({
  name: keyInputSchema.shape.name.unwrap().default('Cloudinary'),
  scopes: keyInputSchema.shape.scopes.describe("Default: all of the caller's. Signing a delivery URL needs `read`."),
  config: partialConfigSchema
    .omit({ render_on_upload: true })
    .default({})
    .describe('For the uploads that are made with it.'),
  apiKey: z
    .string()
    .regex(/^(?!s[kt]_)[\w-]{6,100}$/, 'must be 6 to 100 letters, digits, dashes and underscores')
    .optional()
    .describe('Default: a new one.'),
  apiSecret: z
    .string()
    .regex(/^[\w-]{16,100}$/, 'must be 16 to 100 letters, digits, dashes and underscores')
    .optional()
    .describe('Give your present one, and URLs that are already signed stay valid. Default: a new one.'),
});

export const credentialSchema = z.object({
  id: z.uuid().describe('Among the API keys, where it is listed and revoked.'),
  cloudName: z.string(),
  apiKey: z.string(),
  apiSecret: z.string().describe('Shown only this once.'),
  scopes: z.array(z.string()),
  url: z.string().describe('The whole value for `CLOUDINARY_URL`.'),
});

export type CredentialInput = z.output<typeof credentialInputSchema>;
export type CreatedCredential = z.output<typeof credentialSchema>;

@Injectable()
export class CloudinaryCredentials {
  constructor(
    private readonly settings: Settings,
    private readonly database: Database,
    private readonly keys: Credentials,
    private readonly repository: CredentialRepository,
  ) {}

  async create(caller: Caller, input: CredentialInput): Promise<CreatedCredential> {
    const { tenant, orgId, slug: cloudName } = caller;
    const { apiKey = String(randomInt(1e14, 2.8e14)), apiSecret = randomBytes(21).toString('base64url') } = input;
    if (reservedSlugs.includes(cloudName))
      throw new BadInput(
        `The slug ${cloudName} cannot be a cloud name. The admin key can give the organization another`,
      );
    const sealed = await this.repository.seal(apiSecret);
    const { id, scopes } = await this.database.transaction(async (tx) => {
      await tx.lock(`cloudinary/credentials/${tenant}`);
      const known = await this.repository.rows(tx, tenant);
      if (known.some((other) => other.apiKey === apiKey)) throw new Conflict('Another credential has this apiKey');
      if (known.length >= maxCredentials)
        throw new Conflict(`The limit is ${maxCredentials} such credentials. Revoke one first`);
      const wanted = { ...input, scopes: input.scopes ?? caller.scopes };
      const key = await this.keys.createKey({ id: tenant, orgId }, caller, wanted, { prefix: apiKey, session: tx });
      await this.repository.insert(tx, tenant, { keyId: key.id, apiKey, secret: sealed, config: input.config });
      return key;
    });
    return {
      id,
      cloudName,
      apiKey,
      apiSecret,
      scopes,
      url: `cloudinary://${apiKey}:${apiSecret}@${cloudName}?${this.hostsQuery()}`,
    };
  }

  /** The SDKs take `secure_distribution` for HTTPS and `cname` for HTTP. Any value of `secure` is true to Python's. */
  private hostsQuery(): string {
    const { baseUrl, cdnUrl } = this.settings;
    const host = cdnUrl.replace(/^https?:\/\//, '');
    const secure = cdnUrl.startsWith('https:') ? '&secure=true' : '';
    return `upload_prefix=${baseUrl}&secure_distribution=${host}&cname=${host}${secure}`;
  }
}
