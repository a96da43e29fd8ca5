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
} from '#platform';
import { AuditLog } from '../audit/audit-log.js';
import { Credentials, type CreatedKey, type KeyInput } from '../credentials/credentials.js';
import { allScopes } from '../credentials/scopes.js';
import { assertTenantName, Tenants, type Tenant } from '../tenants.js';

const dollars = z.number().min(0).max(1e9).nullable();
const fields = z.object({
  name: plainText.min(1).max(200),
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
const nameTaken = (): Conflict => new Conflict('Another organization has this name');

const toMicro = (amount?: number | null): number | null | undefined => amount && Math.round(amount * 1e6);
const toDollars = (micro: number | null): number | null => micro && micro / 1e6;

function shown({ id, name, allowance, cap, userCap, billingMethod, strict, showCost, createdAt }: Tenant): Org {
  const limits = { allowance: toDollars(allowance), cap: toDollars(cap), userCap: toDollars(userCap) };
  return { id, name, ...limits, billingMethod, strict, showCost, createdAt: createdAt.toISOString() };
}

/** What the installation's admin key does. */
@Injectable()
export class Organizations {
  constructor(
    private readonly database: Database,
    private readonly tenants: Tenants,
    private readonly credentials: Credentials,
    private readonly audit: AuditLog,
  ) {}

  async create({ name, ...rest }: OrgPatch & { name: string }): Promise<Org> {
    const tenant = await this.tenants.createOrganization(name);
    if (!tenant) throw nameTaken();
    return this.change(tenant, rest, 'organization.created');
  }

  async list(paging: z.output<typeof orgsQuerySchema>): Promise<z.output<typeof orgsSchema>> {
    const all = sql`FROM tenant WHERE kind = 'organization' AND erased_at IS NULL`;
    const tenants = await this.database.rows<Tenant>(sql`SELECT * ${all} ORDER BY created_at, id ${pageOf(paging)}`);
    const total = await this.database.value<number>(sql`SELECT count(*) AS total ${all}`);
    return { orgs: tenants.map(shown), pagination: { ...paging, total } };
  }

  async get(id: string): Promise<Org> {
    return shown(await this.find(id));
  }

  async edit(id: string, patch: OrgPatch): Promise<Org> {
    return this.change(await this.find(id), patch, 'organization.updated');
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
    { cost, allowance, cap, userCap, ...patch }: OrgPatch,
    action: string,
  ): Promise<Org> {
    if (patch.name !== undefined) assertTenantName(patch.name);
    const amounts = { allowance: toMicro(allowance), cap: toMicro(cap), userCap: toMicro(userCap) };
    const tenant = await this.tenants.set(id, { showCost: cost, ...patch, ...amounts }).catch((error: unknown) => {
      throw codeOf(error) === '23505' ? nameTaken() : error;
    });
    await this.audit.record({ tenant: id, userId: 'admin' }, action);
    return shown(tenant);
  }

  private async find(id: string): Promise<Tenant> {
    const tenant = await this.tenants.find(id);
    if (tenant?.kind !== 'organization') throw orgNotFound();
    return tenant;
  }
}
