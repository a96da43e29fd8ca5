import { sql, type Sql, type TenantId } from '#platform';

/**
 * The faces that a change may reach: a tenant's with this `private_to`, which is empty for those that are not private. An end
 * user's faces become private when that user uploads or names them with a token, so that no name passes from one user to another.
 */
export interface FaceScope {
  tenant: TenantId;
  privateTo: string;
}

export const within = ({ tenant, privateTo }: FaceScope): Sql =>
  sql`tenant_id = ${tenant} AND private_to = ${privateTo}`;
