import { sql, type Sql, type TenantId } from '#platform';

// What other libraries may read of `face`.

/** The FROM and WHERE clauses of a tenant's faces. */
export const facesOf = (tenant: TenantId): Sql => sql`FROM face WHERE tenant_id = ${tenant}`;

/** A subquery of the assets that show a person. */
export const showingPerson = (tenant: TenantId, personId: string): Sql =>
  sql`SELECT asset_id ${facesOf(tenant)} AND person_id = ${personId}`;

/** The same for any of these names. */
export const showingNames = (tenant: TenantId, names: string[]): Sql =>
  sql`SELECT asset_id ${facesOf(tenant)} AND name = ANY (${names})`;
