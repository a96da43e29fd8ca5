import { hash, randomBytes } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { writeJob } from '#jobs';
import { Database, NotFound, sql, type Session, type Sql, type TenantId, type Transaction } from '#platform';
import type { UploadRules } from '../caller.js';
import { revocationChannel, type Tenant, type TenantName } from '../tenants.js';
import { defaultScopes, type Scope } from './scopes.js';

export interface IssuedKey {
  apiKey: string;
  keyId: string;
  orgId: string;
}

export interface KeyListing extends TenantName {
  keyId: string;
  keyName: string;
  orgId: string;
  prefix: string;
  scopes: Scope[];
  createdAt: Date;
  expiresAt: Date | null;
  lastUsedAt: Date | null;
  revokedAt: Date | null;
}

/** What a key, or a token that it made, stands for. */
export type KeyOwner = Tenant & {
  keyId: string;
  keyName: string;
  scopes: Scope[];
  userId?: string;
  preset?: UploadRules | null;
};

export interface NewToken {
  userId: string;
  scopes: Scope[];
  presetId?: string;
  expiresAt: Date;
}

export interface KeyOptions {
  scopes?: readonly Scope[];
  expiresAt?: string | null;
  /** For a key that stands for a credential of another kind, the start of that one. Its own secret is then given to nobody. */
  prefix?: string;
  session?: Session;
}

const isLive = sql`revoked_at IS NULL AND coalesce(api_key.expires_at > now(), true) AND erased_at IS NULL`;
/** A key's last use is written at most once a minute. */
const ownerColumns = sql`tenant.*, api_key.id AS key_id, api_key.name AS key_name, coalesce(last_used_at < now() - interval '1 minute', true) AS is_stale`;

/** A table of the keys that can be used, for other libraries' statements. */
export const liveKeys = sql`(
  SELECT api_key.id, scopes, api_key.created_at FROM api_key JOIN tenant ON tenant.id = tenant_id WHERE ${isLive}) live_key`;

const keys = sql`api_key JOIN tenant ON tenant.id = api_key.tenant_id`;

// A key is 192 random bits, so a fast hash is enough: there is nothing to guess.
const fingerprint = (apiKey: string): Buffer => hash('sha256', apiKey, 'buffer');

@Injectable()
export class ApiKeys {
  constructor(private readonly database: Database) {}

  /** The key is returned this once; only its hash is kept. */
  async issue(
    tenant: Pick<Tenant, 'id' | 'orgId'>,
    name: string,
    { scopes = defaultScopes, expiresAt, prefix, session = this.database }: KeyOptions = {},
  ): Promise<IssuedKey> {
    const apiKey = `sk_${randomBytes(24).toString('hex')}`;
    const id = await session.value<string>(sql`
      INSERT INTO api_key (tenant_id, name, hash, prefix, scopes, expires_at)
      VALUES (${tenant.id}, ${name}, ${fingerprint(apiKey)}, ${(prefix ?? apiKey).slice(0, 9)}, ${scopes}, ${expiresAt ?? null}) RETURNING id`);
    return { apiKey, keyId: id, orgId: tenant.orgId };
  }

  /** Also drops the key's tokens that have expired. */
  async issueToken(
    tenant: TenantId,
    keyId: string,
    { userId, scopes, presetId, expiresAt }: NewToken,
  ): Promise<string> {
    const token = `st_${randomBytes(24).toString('hex')}`;
    await this.database.rows(sql`
      WITH expired AS (DELETE FROM access_token WHERE hash IN (
        SELECT hash FROM access_token WHERE key_id = ${keyId} AND expires_at < now() LIMIT 100 FOR UPDATE SKIP LOCKED))
      INSERT INTO access_token VALUES (${fingerprint(token)}, ${tenant}, ${keyId}, ${presetId ?? null}, ${userId}, ${scopes}, ${expiresAt})`);
    return token;
  }

  /** For a key or a token. */
  ownerOf(credential: string): Promise<KeyOwner | undefined> {
    return this.use(
      credential.startsWith('st_')
        ? sql`
          SELECT ${ownerColumns}, token.scopes, user_id, (SELECT rules FROM upload_preset WHERE id = preset_id) AS preset
          FROM ${keys} JOIN access_token token ON key_id = api_key.id
          WHERE token.hash = ${fingerprint(credential)} AND token.expires_at > now() AND ${isLive}`
        : sql`SELECT ${ownerColumns}, scopes FROM ${keys} WHERE hash = ${fingerprint(credential)} AND ${isLive}`,
    );
  }

  /** For a key whose holder has been recognized in another way. */
  ownerOfId(keyId: string): Promise<KeyOwner | undefined> {
    return this.use(sql`SELECT ${ownerColumns}, scopes FROM ${keys} WHERE api_key.id = ${keyId} AND ${isLive}`);
  }

  list(of?: TenantName | { id: TenantId }): Promise<KeyListing[]> {
    const which = !of
      ? sql`true`
      : 'id' in of
        ? sql`tenant.id = ${of.id}`
        : sql`kind = ${of.kind} AND tenant.name = ${of.name}`;
    return this.database.rows<KeyListing>(sql`
      SELECT api_key.id AS key_id, api_key.name AS key_name, kind, tenant.name, org_id, prefix, scopes, api_key.created_at, expires_at, last_used_at, revoked_at
      FROM api_key JOIN tenant ON tenant.id = tenant_id
      WHERE ${which} ORDER BY api_key.created_at`);
  }

  async revokeTokensOf(tx: Transaction, tenant: TenantId, userId: string): Promise<void> {
    await tx.rows(sql`
      DELETE FROM access_token WHERE tenant_id = ${tenant} AND user_id = ${userId} RETURNING pg_notify(${revocationChannel}, tenant_id::text)`);
  }

  revoke(keyId: string): Promise<void> {
    return this.database.transaction(async (tx) => {
      const revoked = await tx.row<{ tenantId: TenantId; prefix: string }>(sql`
        UPDATE api_key SET revoked_at = coalesce(revoked_at, now()) WHERE id::text = ${keyId}
        RETURNING tenant_id, prefix, pg_notify(${revocationChannel}, tenant_id::text)`);
      if (!revoked) throw new NotFound(`No key has the id ${keyId}. "admin key list" shows the ids`);
      // A credential of another kind may have signed URLs, which end with it.
      if (!revoked.prefix.startsWith('sk_'))
        await writeJob(tx, revoked.tenantId, { name: 'cdn.purge', payload: { tags: [`key-${keyId}`] } });
    });
  }

  private async use(query: Sql): Promise<KeyOwner | undefined> {
    const owner = await this.database.row<KeyOwner & { isStale: boolean }>(query);
    if (owner?.isStale)
      await this.database.rows(sql`UPDATE api_key SET last_used_at = now() WHERE id = ${owner.keyId}`);
    return owner;
  }
}
