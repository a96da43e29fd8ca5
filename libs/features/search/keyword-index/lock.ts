import { sql, type Sql, type TenantId } from '#platform';

const keyOf = (tenant: TenantId): Sql => sql`hashtextextended(${`keyword-index/${tenant}`}, 0)`;

/** One transaction at a time writes a tenant's index. */
export const lockingIndex = (tenant: TenantId): Sql => sql`SELECT pg_advisory_xact_lock(${keyOf(tenant)})`;

/** The same without waiting. It gives whether the lock was free. */
export const tryingIndex = (tenant: TenantId): Sql => sql`SELECT pg_try_advisory_xact_lock(${keyOf(tenant)})`;
