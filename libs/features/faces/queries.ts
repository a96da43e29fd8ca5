import { sql, type Sql, type TenantId } from '#platform';

// What other libraries may read of `face`.

/** A subquery of the assets that show a person. */
export const showingPerson = (tenant: TenantId, personId: string): Sql =>
  sql`SELECT asset_id FROM face WHERE tenant_id = ${tenant} AND person_id = ${personId}`;
