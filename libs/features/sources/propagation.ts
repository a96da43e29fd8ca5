import { Injectable } from '@nestjs/common';
import { AssetHistory, Assets, Erasure, matching, Trash, type Asset } from '#assets';
import { Outbox, type JobPayloads } from '#jobs';
import { sql, type TenantId, type Transaction } from '#platform';
import { LinkedOriginals } from './files/linked-originals.js';
import { actorOf } from './files/source-assets.js';
import type { Source } from './source.js';
import { SourceRepository } from './source.repository.js';

type Work = JobPayloads['source.propagate'];
type Row = Pick<Asset, 'id' | 'userId' | 'fileId' | 'requiresSignature'> & { isLinked: boolean };

const batchSize = 500;

/** Carries a change of a source over to its assets. The request does the first batch, and a job each of the others. */
@Injectable()
export class Propagation {
  constructor(
    private readonly assets: Assets,
    private readonly trash: Trash,
    private readonly erasure: Erasure,
    private readonly history: AssetHistory,
    private readonly sources: SourceRepository,
    private readonly originals: LinkedOriginals,
    private readonly outbox: Outbox,
  ) {}

  async run(tx: Transaction, tenant: TenantId, work: Work): Promise<void> {
    const source = await this.sources.lock(tx, tenant, work.sourceId, 'add');
    if (!source) return;
    const where = sql`source_id = ${source.id} AND id > ${work.afterId}`;
    const found = await tx.rows<Omit<Row, 'isLinked'>>(sql`
      SELECT id, user_id, file_id, requires_signature ${matching(tenant, { where })} ORDER BY id LIMIT ${batchSize} FOR NO KEY UPDATE`);
    const linked = await this.originals.among(
      tx,
      found.map(({ fileId }) => fileId),
    );
    const rows = found.map((row) => ({ ...row, isLinked: linked.has(row.fileId) }));

    if (work.change === 'access') await this.setAccess(tx, source, rows);
    if (work.change === 'mode' && source.mode === 'copy') await this.copy(tx, source, rows);
    if (work.change === 'deletion') await this.release(tx, source, rows);

    const last = rows[batchSize - 1];
    if (last) await this.outbox.add(tx, tenant, { name: 'source.propagate', payload: { ...work, afterId: last.id } });
    else if (work.change === 'deletion') await this.sources.remove(tx, source.id);
  }

  private async setAccess(tx: Transaction, source: Source, rows: Row[]): Promise<void> {
    const ids = rows.flatMap(({ id, requiresSignature }) => (requiresSignature === source.isPublic ? id : []));
    const changed = await this.assets.updateMany(tx, source.tenantId, ids, { requiresSignature: !source.isPublic });
    if (!source.isPublic) await this.erasure.purgeCopies(tx, source.tenantId, ids);
    await this.history.record(tx, actorOf(source), 'updated', changed);
  }

  private async copy(tx: Transaction, { tenantId }: Source, rows: Row[]): Promise<void> {
    for (const { fileId, userId } of rows.filter(({ isLinked }) => isLinked))
      await this.outbox.add(tx, tenantId, { name: 'source.copy', payload: { fileId, userId } });
  }

  /** Copies become assets like any other. Linked assets have no original without their source, so they go to the trash. */
  private async release(tx: Transaction, source: Source, rows: Row[]): Promise<void> {
    const ids = (wanted: boolean): string[] => rows.flatMap(({ id, isLinked }) => (isLinked === wanted ? id : []));
    await this.trash.moveIn(tx, actorOf(source), ids(true));
    await this.assets.updateMany(tx, source.tenantId, ids(false), { sourceId: null });
  }
}
