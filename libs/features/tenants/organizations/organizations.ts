import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import {
  codeOf,
  Conflict,
  Database,
  NotFound,
  pageNumber,
  pageOf,
  paginationSchema,
  plainText,
  sql,
  type Acknowledgement,
  type TenantId,
} from '#platform';
import { AuditLog } from '../audit/audit-log.js';
import { Credentials, type CreatedKey, type KeyInput } from '../credentials/credentials.js';
import { allScopes } from '../credentials/scopes.js';
import { assertTenantName, Tenants, type Tenant } from '../tenants.js';
import { Hosts, hostSchema, type Host } from './hosts.js';

const dollars = z.number().min(0).max(1e9).nullable();
const fields = z.object({
  name: plainText.min(1).max(200),
  slug: z
    .string()
    .regex(/^[a-z\d][a-z\d_-]{0,62}$/, 'must be 1 to 63 small letters, digits, hyphens and underscores')
    .describe('Names it in path URLs. Default: made from its name.'),
  hosts: z.array(hostSchema).max(100).describe('On these host names, its URLs need no prefix and no slug.'),
  allowance: dollars.describe('Dollars that are free each month. Null is unlimited.'),
  cap: dollars.describe('The most dollars that it can spend in a month.'),
  userCap: dollars.describe('The same for each end user.'),
  billingMethod: z.boolean().describe('Whether it may go past its allowance.'),
  strict: z.boolean().describe('Whether every delivery URL needs a signature.'),
  showCost: z.boolean().describe('Whether its answers carry `cost`.'),
});

export const orgPatchSchema = fields.extend({ cost: z.boolean().describe('The same as `showCost`.') }).partial();
export const orgInputSchema = orgPatchSchema.required({ name: true });
export const orgSchema = fields.extend({ id: z.uuid(), createdAt: z.iso.datetime() }).meta({ id: 'Organization' });
export const orgsQuerySchema = z.object({
  page: pageNumber,
  limit: z.coerce.number().int().min(1).max(1000).default(1000),
});
export const orgsSchema = z.object({ orgs: z.array(orgSchema), pagination: paginationSchema });

export type OrgPatch = z.output<typeof orgPatchSchema>;
export type Org = z.output<typeof orgSchema>;

export const orgNotFound = (): NotFound => new NotFound('Organization not found');
const taken = (what: string): Conflict => new Conflict(`Another organization has this ${what}`);

const toMicro = (amount?: number | null): number | null | undefined => amount && Math.round(amount * 1e6);
const toDollars = (micro: number | null): number | null => micro && micro / 1e6;

function shown(tenant: Tenant, hosts: Host[] = []): Org {
  const { id, name, slug, allowance, cap, userCap, billingMethod, strict, showCost, createdAt } = tenant;
  const limits = { allowance: toDollars(allowance), cap: toDollars(cap), userCap: toDollars(userCap) };
  return { id, name, slug, hosts, ...limits, billingMethod, strict, showCost, createdAt: createdAt.toISOString() };
}

/** What the installation's admin key does. */
@Injectable()
export class Organizations {
  constructor(
    private readonly database: Database,
    private readonly tenants: Tenants,
    private readonly credentials: Credentials,
    private readonly hosts: Hosts,
    private readonly audit: AuditLog,
  ) {}

  async create({ name, ...rest }: OrgPatch & { name: string }): Promise<Org> {
    await this.assertFree(rest);
    const tenant = await this.tenants.createOrganization(name);
    if (!tenant) throw taken('name');
    return this.change(tenant, rest, 'organization.created');
  }

  async list(paging: z.output<typeof orgsQuerySchema>): Promise<z.output<typeof orgsSchema>> {
    const all = sql`FROM tenant WHERE kind = 'organization' AND erased_at IS NULL`;
    const tenants = await this.database.rows<Tenant>(sql`SELECT * ${all} ORDER BY created_at, id ${pageOf(paging)}`);
    const total = await this.database.value<number>(sql`SELECT count(*) AS total ${all}`);
    return { orgs: await this.withHosts(tenants), pagination: { ...paging, total } };
  }

  async get(id: string): Promise<Org> {
    return this.one(await this.find(id));
  }

  async edit(id: string, patch: OrgPatch): Promise<Org> {
    const tenant = await this.find(id);
    await this.assertFree(patch, tenant.id);
    return this.change(tenant, patch, 'organization.updated');
  }

  async createKey(id: string, input: KeyInput): Promise<CreatedKey> {
    const tenant = await this.find(id);
    const key = await this.credentials.createKey(tenant, { scopes: allScopes }, input);
    await this.audit.record({ tenant: tenant.id, userId: 'admin' }, 'key.created', key.id);
    return key;
  }

  async erase(id: string): Promise<Acknowledgement> {
    await this.tenants.erase((await this.find(id)).id);
    return { id, message: 'Organization deleted. What it stored is being erased' };
  }

  private async change(
    { id }: Tenant,
    { cost, allowance, cap, userCap, hosts, ...patch }: OrgPatch,
    action: string,
  ): Promise<Org> {
    if (patch.name !== undefined) assertTenantName(patch.name);
    const amounts = { allowance: toMicro(allowance), cap: toMicro(cap), userCap: toMicro(userCap) };
    const tenant = await this.tenants.set(id, { showCost: cost, ...patch, ...amounts }).catch((error: unknown) => {
      throw codeOf(error) === '23505' ? taken(patch.name === undefined ? 'slug' : 'name') : error;
    });
    if (hosts) await this.hosts.replace(id, hosts);
    await this.audit.record({ tenant: id, userId: 'admin' }, action);
    return this.one(tenant);
  }

  private async assertFree({ slug, hosts = [] }: OrgPatch, id?: TenantId): Promise<void> {
    const holder = slug === undefined ? undefined : await this.tenants.withSlug(slug);
    if (holder && holder.id !== id) throw taken('slug');
    await this.hosts.assertFree(hosts, id);
  }

  private async withHosts(tenants: Tenant[]): Promise<Org[]> {
    const hosts = await this.hosts.of(tenants.map(({ id }) => id));
    return tenants.map((tenant) => shown(tenant, hosts.get(tenant.id)));
  }

  private async one(tenant: Tenant): Promise<Org> {
    return shown(tenant, (await this.hosts.of([tenant.id])).get(tenant.id));
  }

  private async find(id: string): Promise<Tenant> {
    const tenant = await this.tenants.find(id);
    if (tenant?.kind !== 'organization') throw orgNotFound();
    return tenant;
  }
}
