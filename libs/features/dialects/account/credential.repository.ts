import { LRUCache } from 'lru-cache';
import { Injectable } from '@nestjs/common';
import { Database, SecretBox, sql, type Session, type TenantId } from '#platform';
import { liveKeys, type Scope } from '#tenants';

/** A key and a secret of Cloudinary's kind. Its row of `api_key` has its scopes, and lists and revokes it. */
export interface CloudinaryCredential {
  keyId: string;
  apiKey: string;
  apiSecret: string;
  scopes: Scope[];
  /** Of the uploads that are made with it. */
  config: object;
}

type Row = Omit<CloudinaryCredential, 'apiSecret'> & { secret: string };

@Injectable()
export class CredentialRepository {
  private readonly secrets = new LRUCache<string, { apiSecret: string }>({
    max: 10_000,
    fetchMethod: (sealed) => this.box.open(sealed),
  });

  constructor(
    private readonly database: Database,
    private readonly box: SecretBox,
  ) {}

  /** Those that can be used, the oldest first. */
  async live(tenant: TenantId): Promise<CloudinaryCredential[]> {
    const rows = await this.rows(this.database, tenant);
    return Promise.all(
      rows.map(async ({ secret, ...row }) => ({ ...row, ...(await this.secrets.forceFetch(secret)) })),
    );
  }

  rows(session: Session, tenant: TenantId): Promise<Row[]> {
    return session.rows(sql`
      SELECT key_id, api_key, secret, scopes, config FROM cloudinary_credential JOIN ${liveKeys} ON live_key.id = key_id
      WHERE tenant_id = ${tenant} ORDER BY created_at`);
  }

  seal(apiSecret: string): Promise<string> {
    return this.box.seal({ apiSecret });
  }

  async insert(
    session: Session,
    tenant: TenantId,
    { keyId, apiKey, secret, config }: Omit<Row, 'scopes'>,
  ): Promise<void> {
    await session.rows(
      sql`INSERT INTO cloudinary_credential VALUES (${keyId}, ${tenant}, ${apiKey}, ${secret}, ${config})`,
    );
  }
}
