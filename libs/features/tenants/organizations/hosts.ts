import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { BadInput, Conflict, Database, Settings, sql, type TenantId } from '#platform';

export const hostSchema = z.object({
  name: z.hostname('must be a host name, such as img.example.com').toLowerCase(),
  dialect: z
    .enum(['safelight', 'cloudinary', 'imgix', 'imgproxy'])
    .default('safelight')
    .describe('The form of its URLs.'),
});

export type Host = z.output<typeof hostSchema>;

/** The host names on which a tenant's URLs need no prefix and no slug. */
@Injectable()
export class Hosts {
  constructor(
    private readonly settings: Settings,
    private readonly database: Database,
  ) {}

  async of(tenants: TenantId[]): Promise<Map<TenantId, Host[]>> {
    const rows = await this.database.rows<{ tenantId: TenantId; hosts: Host[] }>(sql`
      SELECT tenant_id, json_agg(json_build_object('name', name, 'dialect', dialect) ORDER BY name) AS hosts
      FROM tenant_host WHERE tenant_id = ANY (${tenants}) GROUP BY tenant_id`);
    return new Map(rows.map(({ tenantId, hosts }) => [tenantId, hosts]));
  }

  find(name: string): Promise<(Host & { tenantId: TenantId }) | undefined> {
    return this.database.row(sql`SELECT * FROM tenant_host WHERE name = ${name}`);
  }

  /** Throws unless each is free for this tenant, or for one that is yet to be made. */
  async assertFree(hosts: Host[], tenant?: TenantId): Promise<void> {
    const own = [this.settings.baseUrl, this.settings.cdnUrl].map((url) => new URL(url).hostname);
    for (const { name } of hosts) {
      if (own.includes(name)) throw new BadInput(`hosts: ${name} is the deployment's own host`);
      const { tenantId = tenant } = (await this.find(name)) ?? {};
      if (tenantId !== tenant) throw hostTaken(name);
    }
  }

  replace(tenant: TenantId, hosts: Host[]): Promise<void> {
    return this.database.transaction(async (tx) => {
      await tx.rows(sql`DELETE FROM tenant_host WHERE tenant_id = ${tenant}`);
      for (const { name, dialect } of new Map(hosts.map((host) => [host.name, host])).values()) {
        const isAdded = await tx.exists(sql`
          INSERT INTO tenant_host VALUES (${name}, ${tenant}, ${dialect}) ON CONFLICT DO NOTHING RETURNING name`);
        if (!isAdded) throw hostTaken(name);
      }
    });
  }
}

const hostTaken = (name: string): Conflict => new Conflict(`Another organization has the host ${name}`);
