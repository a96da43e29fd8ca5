import { hash } from 'node:crypto';
import { noteStart, takeStart, writeJob } from '#jobs';
import { sql, type Database, type TenantId, type VectorIndex } from '#platform';
import type { VectorRepository } from './vector.repository.js';

const batchSize = 1000;

/** Names the time at which a copy to this Milvus began. */
const markFor = (milvusUrl: string): string => `vectors.move.${hash('sha256', milvusUrl.replace(/\/$/, ''))}`;

/** Fills another Milvus from PostgreSQL while the present one goes on serving. Yields how many have been copied. */
export async function* copyVectors(
  database: Database,
  vectors: VectorRepository,
  target: VectorIndex,
  milvusUrl: string,
): AsyncIterable<number> {
  await noteStart(database, markFor(milvusUrl));
  let copied = 0;
  for (const model of await vectors.models()) {
    for (const { tenant } of await vectors.indexedCounts(model)) {
      for (let afterId: number | undefined = 0; afterId !== undefined;) {
        const rows = await vectors.after(tenant, model, afterId, batchSize);
        await target.add(tenant, model, rows);
        copied += rows.length;
        yield copied;
        afterId = rows[batchSize - 1]?.id;
      }
    }
    await target.flush(model);
  }
}

/** If this Milvus was filled by `copyVectors`, has what was indexed since then copied too. */
export function finishMove(database: Database, milvusUrl: string): Promise<void> {
  return database.transaction(async (tx) => {
    const startedAt = await takeStart(tx, markFor(milvusUrl));
    if (!startedAt) return;
    const due = await tx.rows<{ tenant: TenantId; model: string; afterId: number }>(sql`
      SELECT tenant_id AS tenant, model, min(id) - 1 AS after_id FROM asset_vector WHERE indexed_at >= ${startedAt} GROUP BY 1, 2`);
    for (const { tenant, ...payload } of due) await writeJob(tx, tenant, { name: 'vectors.rebuild', payload });
  });
}
