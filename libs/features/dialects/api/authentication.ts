import type { FastifyRequest } from 'fastify';
import { Injectable } from '@nestjs/common';
import { BadInput, Unauthorized } from '#platform';
import { Authenticator, type Caller, type Tenant } from '#tenants';
import type { CloudinaryCredential } from '../account/credential.repository.js';
import { Presets } from '../account/presets.js';
import { isSameSecret } from '../urls/signatures.js';
import type { Call } from './call.js';
import type { Params } from './params.js';
import { isSigned, textToSign } from './signature.js';

export type Sender = Pick<Call, 'caller' | 'credential' | 'isUnsigned'>;

const signatureSeconds = 3600;

/** The ways in which Cloudinary's clients show who they are. */
@Injectable()
export class CloudinaryAuthentication {
  constructor(
    private readonly authenticator: Authenticator,
    private readonly presets: Presets,
  ) {}

  /** Basic with a credential, or Bearer with one of our own keys. */
  async byHeader(request: FastifyRequest, tenant: Tenant, credentials: CloudinaryCredential[]): Promise<Sender> {
    const basic = /^Basic (\S+)$/i.exec(request.headers.authorization ?? '')?.[1];
    if (!basic) {
      const caller = await this.authenticator.identify(request, false);
      if (caller.tenant !== tenant.id) throw invalid();
      return { caller, credential: credentials.find(({ scopes }) => scopes.includes('read')), isUnsigned: false };
    }
    const given = Buffer.from(basic, 'base64').toString();
    return this.holderOf(
      request,
      credentials.find(({ apiKey, apiSecret }) => isSameSecret(given, `${apiKey}:${apiSecret}`)),
    );
  }

  async bySignature(request: FastifyRequest, params: Params, credentials: CloudinaryCredential[]): Promise<Sender> {
    const { api_key: key, signature, timestamp, expires_at: expiry } = params;
    if (typeof signature !== 'string')
      throw new Unauthorized('Missing credential: send api_key, timestamp and signature');
    const credential = credentials.find(({ apiKey }) => apiKey === String(key));
    if (!credential) throw invalid();
    if (!isSigned(params, signature, credential.apiSecret))
      throw new Unauthorized(
        `Invalid Signature. String to sign - '${textToSign(params).slice(0, 500).toWellFormed()}'`,
      );
    const now = Date.now() / 1000;
    // Only a download link may say for itself how long it lasts.
    const end =
      request.method !== 'POST' && expiry !== undefined ? Number(expiry) : Number(timestamp) + signatureSeconds;
    if (!(end > now)) throw new BadInput('Stale request: its timestamp is more than an hour old, or it has expired');
    return this.holderOf(request, credential);
  }

  /** It may do nothing but upload. It is recorded under the tenant's oldest credential that may. */
  async byPreset(tenant: Tenant, name: string, credentials: CloudinaryCredential[]): Promise<Sender> {
    const preset = await this.presets.find(tenant.id, name);
    const credential = credentials.find(({ scopes }) => scopes.includes('upload'));
    if (!preset?.isUnsigned || !credential)
      throw new BadInput('Upload preset must be whitelisted for unsigned uploads');
    const caller: Caller = { ...(await this.authenticator.ofKeyId(credential.keyId)), scopes: ['upload'] };
    return { caller, credential, isUnsigned: true };
  }

  private async holderOf({ headers }: FastifyRequest, credential?: CloudinaryCredential): Promise<Sender> {
    if (!credential) throw invalid();
    // A signature may be in a browser's hands, and does not cover the header that names an end user.
    return {
      caller: await this.authenticator.ofKeyId(credential.keyId, headers.authorization ? headers : {}),
      credential,
      isUnsigned: false,
    };
  }
}

export const invalid = (): Unauthorized =>
  new Unauthorized('Invalid credential: the cloud name, the key or the secret is wrong, or the key is revoked');
