import { randomBytes } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { writeJob } from '#jobs';
import { assignments, BadInput, Database, NotFound, sql, type Sql, type TenantId } from '#platform';

/** An organization, or the one user behind personal keys. */
export interface TenantName {
  kind: 'organization' | 'personal';
  name: string;
}

/** Amounts are micro-dollars a month, and null is no limit. */
export interface Plan {
  allowance: number | null;
  billingMethod: boolean;
  cap: number | null;
  userCap: number | null;
}

export interface Tenant extends TenantName, Plan {
  showCost: boolean;
  id: TenantId;
  orgId: string;
  /** Names it in path URLs. */
  slug: string;
  /** Every delivery URL needs a signature. */
  strict: boolean;
  /** With `named`, an unsigned URL can only choose a named transformation, a width and a format. */
  unsignedTransformations: 'any' | 'named';
  /** Of pages that may call from a browser. Null is any. */
  allowedOrigins: string[] | null;
  deduplicate: 'organization' | 'user';
  createdAt: Date;
  signingKey: string;
  /** Earlier keys, each accepted until a time in milliseconds. */
  oldSigningKeys: { key: string; until: number }[];
  /** Sealed `UrlSecrets`. */
  urlSecrets: string | null;
}

/** A table of all tenants, without their keys, for other libraries' statements. */
export const tenantDirectory = sql`(
  SELECT id, org_id, slug, kind, name, erased_at, allowance, billing_method, cap, user_cap FROM tenant) tenant`;

/** Announces the id of a tenant whose credentials have changed. */
export const revocationChannel = 'revoked';

/** A change of these ends what a CDN has cached. */
const accessSettings = ['strict', 'allowedOrigins', 'slug', 'unsignedTransformations', 'urlSecrets'] as const;

const newSigningKey = (): string => randomBytes(32).toString('hex');

export function assertTenantName(name: string): void {
  if (!/^[^\p{Cc}/]{1,200}$/u.test(name) || !name.trim())
    throw new BadInput('A name must be 1 to 200 characters, with no slash or control character');
}

/** Who owns and pays for what no end user asked for. */
export const defaultUserOf = ({ kind, name }: TenantName): string => (kind === 'personal' ? name : 'system');

export function signingKeysOf({ signingKey, oldSigningKeys }: Tenant): string[] {
  return [signingKey, ...oldSigningKeys.filter(({ until }) => until > Date.now()).map(({ key }) => key)];
}

@Injectable()
export class Tenants {
  constructor(private readonly database: Database) {}

  async ensure({ kind, name }: TenantName): Promise<Tenant> {
    assertTenantName(name);
    await this.database.rows(
      sql`INSERT INTO tenant (kind, name, signing_key) VALUES (${kind}, ${name}, ${newSigningKey()}) ON CONFLICT DO NOTHING`,
    );
    return this.named({ kind, name });
  }

  /** Nothing if the name is taken. */
  createOrganization(name: string): Promise<Tenant | undefined> {
    assertTenantName(name);
    return this.database.row(
      sql`INSERT INTO tenant (kind, name, signing_key) VALUES ('organization', ${name}, ${newSigningKey()}) ON CONFLICT DO NOTHING RETURNING *`,
    );
  }

  find(id: string): Promise<Tenant | undefined> {
    return this.database.row<Tenant>(sql`SELECT * FROM tenant WHERE id = ${id} AND erased_at IS NULL`);
  }

  withSlug(slug: string): Promise<Tenant | undefined> {
    return this.database.row<Tenant>(sql`SELECT * FROM tenant WHERE slug = ${slug} AND erased_at IS NULL`);
  }

  async named({ kind, name }: TenantName): Promise<Tenant> {
    const tenant = await this.database.row<Tenant>(sql`SELECT * FROM tenant WHERE kind = ${kind} AND name = ${name}`);
    if (!tenant)
      throw new NotFound(
        `There is no ${kind === 'personal' ? 'user' : kind} named ${name}. "admin key create" makes one`,
      );
    return tenant;
  }

  /** By its name or its id. */
  organization(nameOrId: string): Promise<Tenant | undefined> {
    return this.database.row(
      sql`SELECT * FROM tenant WHERE kind = 'organization' AND erased_at IS NULL AND (name = ${nameOrId} OR org_id = ${nameOrId}) ORDER BY org_id = ${nameOrId} DESC`,
    );
  }

  set(
    id: TenantId,
    changes: Partial<Plan & Pick<Tenant, 'name' | 'showCost' | 'deduplicate' | (typeof accessSettings)[number]>>,
  ): Promise<Tenant> {
    if (accessSettings.some((name) => changes[name] !== undefined))
      return this.changeAccess(id, () => assignments(changes));
    const set = assignments({ ...changes, strict: sql`strict` });
    return this.database.one(sql`UPDATE tenant SET ${set} WHERE id = ${id} RETURNING *`);
  }

  /** No earlier key outlasts the overlap, so an overlap of 0 ends them all. */
  rotateSigningKey(id: TenantId, overlapHours: number): Promise<Tenant> {
    return this.changeAccess(id, ({ signingKey, oldSigningKeys }) => {
      const end = Date.now() + overlapHours * 3_600_000;
      const old = [{ key: signingKey, until: end }, ...oldSigningKeys].map(({ key, until }) => ({
        key,
        until: Math.min(until, end),
      }));
      return sql`signing_key = ${newSigningKey()}, old_signing_keys = ${JSON.stringify(old.filter(({ until }) => until > Date.now()))}`;
    });
  }

  /** Its keys and URLs end at once, and its name, slug and hosts are free. A job removes what it stored. */
  erase(id: TenantId): Promise<void> {
    return this.database.transaction(async (tx) => {
      await tx.rows(
        sql`UPDATE tenant SET erased_at = now(), name = 'erased/' || id, slug = NULL WHERE id = ${id} RETURNING pg_notify(${revocationChannel}, id::text)`,
      );
      await tx.rows(sql`DELETE FROM tenant_host WHERE tenant_id = ${id}`);
      await writeJob(tx, id, { name: 'cdn.purge', payload: { tags: [`tenant-${id}`] } });
      await writeJob(tx, id, { name: 'tenant.erase', payload: {} });
    });
  }

  private changeAccess(id: TenantId, change: (tenant: Tenant) => Sql): Promise<Tenant> {
    return this.database.transaction(async (tx) => {
      const tenant = await tx.one<Tenant>(sql`SELECT * FROM tenant WHERE id = ${id} FOR NO KEY UPDATE`);
      await writeJob(tx, id, { name: 'cdn.purge', payload: { tags: [`tenant-${id}`] } });
      return tx.one<Tenant>(sql`UPDATE tenant SET ${change(tenant)} WHERE id = ${id} RETURNING *`);
    });
  }
}
