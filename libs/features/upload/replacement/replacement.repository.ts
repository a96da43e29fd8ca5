import { Injectable } from '@nestjs/common';
import type { Asset, AssetChanges, IngestConfig, StageStates } from '#assets';
import type { Failure } from '#derived';
import { Outbox, type Rank } from '#jobs';
import { assignments, Database, insertion, sql, type TenantId, type Transaction } from '#platform';

export interface ReplacementTerms {
  /** What an upload with `overwrite` has said of the file. */
  upload?: Pick<Asset, 'tags' | 'metadata'> & { sidecar?: string; expiresAt?: string };
  /** The earlier version that the file is. */
  restores?: number;
  /** The file is from the asset's own source. A linked one costs no storage. */
  sourceMode?: 'link' | 'copy';
}

/** A file that is to replace an asset's, while it passes the gates. */
export interface Replacement {
  id: string;
  assetId: string;
  /** Of whoever sent it. */
  userId: string;
  keyId: string | null;
  /** What its sender's preset lays over the asset's own. */
  config: Partial<IngestConfig>;
  /** The new file, or its `source` until it is fetched, and what the gates have found in it. */
  changes: AssetChanges;
  terms: ReplacementTerms;
  stages: StageStates;
  status: 'waiting' | 'done' | 'failed';
  failure: Failure | null;
}

type Outcome = Pick<Replacement, 'status' | 'failure'>;
export type NewReplacement = Omit<Replacement, 'id' | 'stages' | keyof Outcome>;

/** The rows of `replacement`. One that has a request lasts for as long as that does. */
@Injectable()
export class ReplacementRepository {
  constructor(
    private readonly database: Database,
    private readonly outbox: Outbox,
  ) {}

  /** Writes the row and its first job. Gives the id. */
  async submit(tx: Transaction, tenant: TenantId, row: NewReplacement, rank?: Rank): Promise<string> {
    const replacementId = await tx.value<string>(sql`
      INSERT INTO replacement ${insertion({ ...row, tenantId: tenant })} RETURNING id`);
    const name = row.changes.source ? 'replacement.fetch' : 'asset.replace';
    await this.outbox.add(tx, tenant, { name, payload: { assetId: row.assetId, replacementId }, rank });
    return replacementId;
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
  remove(tenant: TenantId, id: string): Promise<(Outcome & { fileId: string | null }) | undefined> {
    return this.database.row(
      sql`DELETE FROM replacement WHERE tenant_id = ${tenant} AND id = ${id} RETURNING status, failure, changes ->> 'fileId' AS file_id`,
    );
  }

  /** Those whose request ended with its process. Their files have been discarded by then. */
  async prune(): Promise<void> {
    await this.database.rows(sql`DELETE FROM replacement WHERE created_at < now() - interval '24 hours'`);
  }
}
