import { hash, timingSafeEqual } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import type { FastifyRequest } from 'fastify';
import { Injectable } from '@nestjs/common';
import { BadInput, Forbidden, NotFound, Settings, Unauthorized } from '#platform';
import type { Caller } from '../caller.js';
import type { Tenant } from '../tenants.js';
import { ApiKeys, type KeyOwner } from './api-keys.js';
import { IdentityTokens } from './identity-tokens.js';
import { defaultScopes } from './scopes.js';

export const maxUserIdLength = 256;

const bearerOf = ({ authorization = '' }: IncomingHttpHeaders): string | undefined =>
  /^Bearer\s+(\S+)$/i.exec(authorization)?.[1];

function callerIn(tenant: Tenant): Omit<Caller, 'userId' | 'keyId' | 'scopes'> {
  const { id, orgId, slug, kind, showCost, allowedOrigins, deduplicate } = tenant;
  const settings = { showCost, allowedOrigins, deduplicatesByUser: deduplicate === 'user' };
  return { admittedAt: Date.now(), tenant: id, orgId, slug, personal: kind === 'personal', ...settings };
}

function callerFor(owner: KeyOwner, headers: IncomingHttpHeaders): Caller {
  const { keyId, keyName, scopes, userId, preset } = owner;
  const caller = { ...callerIn(owner), keyId, keyName, scopes };
  if (userId === undefined) return { ...caller, userId: caller.personal ? owner.name : endUser(headers) };
  const confinement = { confinedTo: userId, isToken: true, deduplicatesByUser: true } as const;
  return { ...caller, userId, ...confinement, preset: preset ?? undefined };
}

/** Says who a request is from. What they may do is for the access policy. */
@Injectable()
export class Authenticator {
  constructor(
    private readonly settings: Settings,
    private readonly keys: ApiKeys,
    private readonly identities: IdentityTokens,
  ) {}

  /** With `takesToken`, the credential may be the query's `token`. No log holds a query. */
  async identify({ headers, query }: FastifyRequest, takesToken: boolean): Promise<Caller> {
    const { token } = query as { token?: unknown };
    const credential = bearerOf(headers) ?? (takesToken && typeof token === 'string' && token);
    if (!credential) throw new Unauthorized('Missing credential: send the header "Authorization: Bearer <API key>"');
    const claimedOrg = headers['x-org-id']?.toString();
    const isOurs = /^s[kt]_/.test(credential);
    const caller = await (isOurs ? this.ofKey(credential, headers) : this.ofIdentity(credential, claimedOrg));
    if ((isOurs || caller.personal) && claimedOrg && claimedOrg !== caller.orgId)
      throw new Forbidden("x-org-id is not the credential's organization");
    return caller;
  }

  /** For a key whose holder has been recognized in another way. */
  async ofKeyId(keyId: string, headers: IncomingHttpHeaders = {}): Promise<Caller> {
    const owner = await this.keys.ownerOfId(keyId);
    if (!owner) throw new Unauthorized('Invalid credential: it is revoked, or has expired');
    return callerFor(owner, headers);
  }

  assertAdmin({ headers }: FastifyRequest): void {
    const { adminKey } = this.settings;
    if (!adminKey) throw new NotFound('There are no admin routes, as SAFELIGHT_ADMIN_KEY is not set');
    const digest = (text = ''): Buffer => hash('sha256', text, 'buffer');
    if (!timingSafeEqual(digest(bearerOf(headers)), digest(adminKey)))
      throw new Unauthorized('This route takes only the admin key, which is SAFELIGHT_ADMIN_KEY');
  }

  private async ofKey(credential: string, headers: IncomingHttpHeaders): Promise<Caller> {
    const owner = await this.keys.ownerOf(credential);
    if (!owner)
      throw new Unauthorized(
        `Invalid credential: ${credential.startsWith('st_') ? 'the token is unknown or has expired, or its key is revoked' : 'the API key is unknown or revoked, or has expired'}`,
      );
    return callerFor(owner, headers);
  }

  private async ofIdentity(token: string, claimedOrg?: string): Promise<Caller> {
    const { tenant, userId } = await this.identities.resolve(token, claimedOrg);
    const owner = tenant.kind === 'personal' ? tenant.name : userId;
    return { ...callerIn(tenant), keyId: null, scopes: defaultScopes, userId: owner };
  }
}

function endUser(headers: IncomingHttpHeaders): string {
  const sent = String(headers['x-external-user-id'] ?? '');
  if (sent.length > maxUserIdLength) throw new BadInput(`x-external-user-id must be at most ${maxUserIdLength} bytes`);
  // Node reads header bytes as Latin-1. Some clients mean that; curl and most others send UTF-8.
  const asUtf8 = Buffer.from(sent, 'latin1').toString();
  return (asUtf8.includes('\uFFFD') ? sent : asUtf8) || 'system';
}
