import { Injectable } from '@nestjs/common';
import {
  assignments,
  codeOf,
  Conflict,
  Database,
  insertion,
  sql,
  type Session,
  type Sql,
  type TenantId,
  type Transaction,
} from '#platform';
import { defaultUserOf, tenantDirectory, type TenantName } from '#tenants';
import type { Source } from './source.js';

export type NewSource = Omit<Source, 'id' | 'tenantId' | 'userId' | 'isDeleted' | 'createdAt'>;

const maxSources = 100;

/** The rows of `source`. A deleted source is found only by `lock`. */
@Injectable()
export class SourceRepository {
  constructor(private readonly database: Database) {}

  list(tenant: TenantId): Promise<Source[]> {
    return this.read(this.database, sql`tenant_id = ${tenant} AND NOT is_deleted ORDER BY folder`);
  }

  async find(tenant: TenantId, id: string): Promise<Source | undefined> {
    return (await this.read(this.database, sql`tenant_id = ${tenant} AND source.id = ${id} AND NOT is_deleted`))[0];
  }

  /** A change of the source waits for those who add assets under its settings, and they wait for a change. */
  async lock(tx: Transaction, tenant: TenantId, id: string, to: 'change' | 'add'): Promise<Source | undefined> {
    const strength = to === 'change' ? sql`UPDATE` : sql`KEY SHARE`;
    return (await this.read(tx, sql`tenant_id = ${tenant} AND source.id = ${id} FOR ${strength} OF source`))[0];
  }

  async insert(tx: Transaction, tenant: TenantId, source: NewSource): Promise<string> {
    await tx.lock(`sources/${tenant}`);
    const count = await tx.value<number>(
      sql`SELECT count(*) FROM source WHERE tenant_id = ${tenant} AND NOT is_deleted`,
    );
    if (count >= maxSources) throw new Conflict(`The limit is ${maxSources} sources`);
    return tx
      .value<string>(sql`INSERT INTO source ${insertion({ ...source, tenantId: tenant })} RETURNING id`)
      .catch((error: unknown) => {
        throw codeOf(error) === '23505' ? new Conflict('Another source has this folder') : error;
      });
  }

  /** Every edge hears of it, even if nothing is changed. With `isPurged`, all of its files are checked again. */
  async update(
    tx: Transaction,
    id: string,
    changes: Partial<NewSource & Pick<Source, 'isDeleted'>>,
    isPurged = false,
  ): Promise<void> {
    const purgedAt = isPurged ? sql`clock_timestamp()` : sql`purged_at`;
    await tx.rows(sql`UPDATE source SET ${assignments({ ...changes, purgedAt })} WHERE id = ${id}`);
  }

  async remove(tx: Transaction, id: string): Promise<void> {
    await tx.rows(sql`DELETE FROM source WHERE id = ${id}`);
  }

  private async read(session: Session, which: Sql): Promise<Source[]> {
    const rows = await session.rows<Omit<Source, 'userId'> & TenantName>(sql`
      SELECT source.*, kind, name FROM source JOIN ${tenantDirectory} ON tenant.id = tenant_id WHERE erased_at IS NULL AND ${which}`);
    return rows.map(({ kind, name, ...source }) => ({ ...source, userId: defaultUserOf({ kind, name }) }));
  }
}
