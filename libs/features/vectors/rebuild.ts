import { writeJob } from '#jobs';
import type { Database } from '#platform';
import { type VectorRepository } from './vector.repository.js';

/** Has every stored vector of these models copied into Milvus again, with no model run. Gives how many there are. */
export async function requestRebuild(database: Database, vectors: VectorRepository, models: string[]): Promise<number> {
  let total = 0;
  for (const model of models) {
    for (const { tenant, count } of await vectors.indexedCounts(model)) {
      await database.transaction((tx) =>
        writeJob(tx, tenant, { name: 'vectors.rebuild', payload: { model, afterId: 0 } }),
      );
      total += count;
    }
  }
  return total;
}
