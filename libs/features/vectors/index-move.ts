import { hash } from 'node:crypto';
import { writeJob } from '#jobs';
import { sql, type Database, type TenantId, type VectorIndex } from '#platform';
import type { VectorRepository } from './vector.repository.js';

const batchSize = 1000;

/** Names the time at which a copy to this Milvus began, among the times of scheduled work. */
const markFor = (milvusUrl: string): string => `vectors.move.${hash('sha256', milvusUrl.replace(/\/$/, ''))}`;

/** Fills another Milvus from PostgreSQL while the present one goes on serving. Yields how many have been copied. */
export async function* copyVectors(
  database: Database,
  vectors: VectorRepository,
  target: VectorIndex,
  milvusUrl: string,
): AsyncIterable<number> {
  await database.rows(sql`INSERT INTO chore VALUES (${markFor(milvusUrl)}, now()) ON CONFLICT DO NOTHING`);
  let copied = 0;
  for (const model of await vectors.models()) {
    for (const { tenant } of await vectors.indexedCounts(model)) {
      for (let afterId: number | undefined = 0; afterId !== undefined;) {
        const rows = await vectors.after(tenant, model, afterId, batchSize);
        await target.add(tenant, model, rows);
        yield (copied += rows.length);
        afterId = rows[batchSize - 1]?.id;
      }
    }
    await target.flush(model);
  }
}

/** If this Milvus was filled by `copyVectors`, has what was indexed since then copied too. */
export function finishMove(database: Database, milvusUrl: string): Promise<void> {
  return database.transaction(async (tx) => {
    const due = await tx.rows<{ tenant: TenantId; model: string; afterId: number }>(sql`
      WITH move AS (DELETE FROM chore WHERE name = ${markFor(milvusUrl)} RETURNING started_at)
      SELECT tenant_id AS tenant, model, min(id) - 1 AS after_id FROM asset_vector
      WHERE EXISTS (SELECT FROM move) AND indexed_at >= (SELECT started_at FROM move) GROUP BY 1, 2`);
    for (const { tenant, ...payload } of due)
      await writeJob(tx, tenant, { queue: 'index', name: 'vectors.rebuild', payload });
  });
}
