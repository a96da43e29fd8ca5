import type { TenantId } from '../tenant-id.js';
import { raw, sql, type Sql } from './sql.js';

export interface TenantScope {
  tenant: TenantId;
}

export interface UserScope extends TenantScope {
  userId: string;
}

/** A batch of an erased user's assets, while their rows are still there. */
export interface ErasedAssets extends TenantScope {
  assetIds: string[];
  /** The ids of the faces and people that no other asset shows. */
  faceIds: string[];
  /** The ids and hashes of their files. */
  fileKeys: string[];
}

/** How a subject leaves a table: by statements, or with the rows of another table through a foreign key. Or why nothing is done. */
export type ErasureRule<Subject> =
  ((subject: Subject, table: Sql) => Sql[]) | { follows: string } | { because: string };

/** How a table is erased and exported. Every table has these, in the `tables.ts` of its library, or a test fails. */
export interface TableRules {
  /** For what names an erased user's assets, and would outlive them. */
  assets?: (subject: ErasedAssets) => Sql[];
  /** Applied once the user has no asset. */
  user: ErasureRule<UserScope>;
  tenant: ErasureRule<TenantScope>;
  /** The name of a JSON file in a user's export, and the ordered query of its rows. Or why the table has none. */
  export: { file: string; rows: (subject: UserScope) => Sql } | { because: string };
}

export type Tables = Record<string, TableRules>;

/** Who is named on what stays after its user is erased. */
export const erasedUserId = 'erased';

export const ofUser = ({ tenant, userId }: UserScope): Sql => sql`tenant_id = ${tenant} AND user_id = ${userId}`;

export const deleteOfUser = (subject: UserScope, table: Sql): Sql[] => [
  sql`DELETE FROM ${table} WHERE ${ofUser(subject)}`,
];

export const deleteOfTenant = ({ tenant }: TenantScope, table: Sql): Sql[] => [
  sql`DELETE FROM ${table} WHERE tenant_id = ${tenant}`,
];

/** Of a table that holds nothing of any tenant. */
export const deploymentWide: TableRules = {
  user: { because: 'it belongs to the deployment' },
  tenant: { because: 'it belongs to the deployment' },
  export: { because: 'it belongs to the deployment' },
};

/** Of a table that names no end user. */
export const organizationWide: TableRules = {
  user: { because: 'it belongs to the organization' },
  tenant: deleteOfTenant,
  export: { because: 'it belongs to the organization' },
};

/** Of a table whose rows are deleted with those of `parent`. */
export function partOf(parent: string, notExportedBecause: string): TableRules {
  return { user: { follows: parent }, tenant: { follows: parent }, export: { because: notExportedBecause } };
}

/** The statements of one kind of rule, table by table. */
export function statementsOf<Subject>(
  tables: Tables,
  pick: (rules: TableRules) => ErasureRule<Subject> | undefined,
  subject: Subject,
): Sql[] {
  return Object.entries(tables).flatMap(([name, rules]) => {
    const rule = pick(rules);
    return typeof rule === 'function' ? rule(subject, raw(name)) : [];
  });
}
