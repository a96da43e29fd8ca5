import { Injectable } from '@nestjs/common';
import type { Asset, AssetChanges, IngestConfig, StageStates } from '#assets';
import type { Failure } from '#derived';
import { assignments, Database, insertion, sql, type TenantId, type Transaction } from '#platform';

/** A file that is to replace an asset's, while it passes the gates. */
export interface Replacement {
  id: string;
  assetId: string;
  /** Of whoever sent it. */
  userId: string;
  keyId: string | null;
  /** What its sender's preset lays over the asset's own. */
  config: Partial<IngestConfig>;
  /** The new file, and what the gates have found in it. */
  changes: AssetChanges & Pick<Asset, 'fileId' | 'size'> & { fileHash: string };
  stages: StageStates;
  status: 'waiting' | 'done' | 'failed';
  failure: Failure | null;
}

type Outcome = Pick<Replacement, 'status' | 'failure'>;

/** The rows of `replacement`. One lasts for as long as its request does. */
@Injectable()
export class ReplacementRepository {
  constructor(private readonly database: Database) {}

  async insert(
    tx: Transaction,
    tenant: TenantId,
    row: Omit<Replacement, 'id' | 'stages' | keyof Outcome>,
  ): Promise<string> {
    return tx.value(sql`
      INSERT INTO replacement ${insertion({ ...row, tenantId: tenant })} RETURNING id`);
  }

  /** In a transaction, this also holds back a request that is about to call the replacement off. */
  waiting(tenant: TenantId, id: string, tx?: Transaction): Promise<Replacement | undefined> {
    return (tx ?? this.database).row(sql`
      SELECT * FROM replacement WHERE tenant_id = ${tenant} AND id = ${id} AND status = 'waiting' ${tx ? sql`FOR UPDATE` : sql``}`);
  }

  async update(tx: Transaction, tenant: TenantId, id: string, changes: Partial<Replacement>): Promise<void> {
    await tx.rows(sql`UPDATE replacement SET ${assignments(changes)} WHERE tenant_id = ${tenant} AND id = ${id}`);
  }

  /** One that is still waiting is thereby called off. */
  remove(tenant: TenantId, id: string): Promise<Outcome | undefined> {
    return this.database.row(
      sql`DELETE FROM replacement WHERE tenant_id = ${tenant} AND id = ${id} RETURNING status, failure`,
    );
  }

  /** Those whose request ended with its process. Their files have been discarded by then. */
  async prune(): Promise<void> {
    await this.database.rows(sql`DELETE FROM replacement WHERE created_at < now() - interval '24 hours'`);
  }
}
