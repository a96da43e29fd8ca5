import { createRemoteJWKSet, errors, jwtVerify, type JWTPayload } from 'jose';
import { Injectable } from '@nestjs/common';
import { Forbidden, messageOf, Settings, Unauthorized, Unavailable } from '#platform';
import { Tenants, type Tenant } from '../tenants.js';
import { organizationsIn } from './organization-claim.js';

/** An identity provider's JWTs. A key id that is not known makes us fetch its keys again, so they can rotate. */
@Injectable()
export class IdentityTokens {
  private readonly keys;

  constructor(
    private readonly settings: Settings,
    private readonly tenants: Tenants,
  ) {
    const { jwksUrl, jwtIssuer, jwtAudience } = settings;
    if (jwksUrl && !(jwtIssuer && jwtAudience))
      throw new Error('SAFELIGHT_JWKS_URL needs SAFELIGHT_JWT_ISSUER and SAFELIGHT_JWT_AUDIENCE');
    this.keys = jwksUrl ? createRemoteJWKSet(new URL(jwksUrl), { cooldownDuration: 2000 }) : undefined;
  }

  /** A token that names no organization is its user's own. A tenant is made at its first token. */
  async resolve(token: string, claimedOrg: string | undefined): Promise<{ tenant: Tenant; userId: string }> {
    const payload = await this.verify(token);
    const { sub: userId } = payload;
    if (!userId || !/^\P{Cc}{1,200}$/u.test(userId))
      throw new Unauthorized('Invalid credential: the token has no usable sub');
    const { names, areInferred } = organizationsIn(payload, this.settings.jwtOrgClaim);
    if (names.length === 0) {
      const name = userId.replaceAll('%', '%25').replaceAll('/', '%2F');
      return { userId, tenant: await this.tenants.ensure({ kind: 'personal', name }) };
    }
    if (!claimedOrg && names.length > 1)
      throw new Forbidden('The token names several organizations. Pick one with x-org-id');
    for (const name of names) {
      const tenant = await this.tenants.organization(name);
      if (claimedOrg && claimedOrg !== name && claimedOrg !== tenant?.orgId) continue;
      // Making it would give the user a tenant with no limits, beside the one that the operator meant.
      if (!tenant && areInferred) throw new Forbidden(`The token's organization ${name.slice(0, 200)} does not exist`);
      return { userId, tenant: tenant ?? (await this.tenants.ensure({ kind: 'organization', name })) };
    }
    throw new Forbidden("x-org-id is not one of the token's organizations");
  }

  private async verify(token: string): Promise<JWTPayload> {
    if (!this.keys)
      throw new Unauthorized('Invalid credential: it is not an API key, and this deployment takes no tokens');
    const { jwtIssuer: issuer, jwtAudience: audience } = this.settings;
    try {
      return (await jwtVerify(token, this.keys, { issuer, audience, requiredClaims: ['exp'], clockTolerance: 30 }))
        .payload;
    } catch (error) {
      const isTokens =
        error instanceof errors.JOSEError && !/^ERR_(JOSE_GENERIC|JWKS_(TIMEOUT|INVALID))$/.test(error.code);
      throw isTokens
        ? new Unauthorized(`Invalid credential: ${messageOf(error)}`)
        : new Unavailable("The identity provider's keys cannot be fetched", { cause: error });
    }
  }
}
