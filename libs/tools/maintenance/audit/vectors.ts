import { openJobs } from '#jobs';
import { sql } from '#platform';
import { EmbeddingSpaces, VectorRepository } from '#vectors';
import type { Fault, AuditedStores } from './fault.js';

const span = 10_000;

/** Compares Milvus with PostgreSQL, row by row. */
export async function* strayVectors(stores: AuditedStores): AsyncIterable<Fault> {
  const { settings, database } = stores;
  const spaces = new EmbeddingSpaces(settings, database);
  const last = await new VectorRepository(database).lastId();
  for (const model of await spaces.searched())
    for (let from = 0; from <= last; from += span) yield* compare(stores, model, from);
}

async function* compare({ database, index }: AuditedStores, model: string, from: number): AsyncIterable<Fault> {
  const vectors = new VectorRepository(database);
  const before = await vectors.between(model, from, from + span);
  const held = await index.between(model, from, from + span);
  const after = await vectors.between(model, from, from + span);
  const heldIds = new Set(held.map(({ id }) => id));
  const stored = new Set(after.map(({ id }) => id));

  for (const { id, tenantId: tenant, assetId, indexed } of before) {
    if (!indexed || heldIds.has(id) || !stored.has(id)) continue;
    const repair = async (): Promise<void> => index.add(tenant, model, await vectors.ofAsset(tenant, model, assetId));
    yield { kind: 'lost vector', subject: assetId, repair };
  }
  for (const { id, tenant, assetId } of held.filter(({ id }) => !stored.has(id))) {
    const isBeingRemoved = await database.row(sql`
      SELECT FROM ${openJobs} WHERE payload -> 'assetIds' ? ${assetId} OR payload ->> 'assetId' = ${assetId} LIMIT 1`);
    if (!isBeingRemoved && (await index.between(model, id, id + 1)).length > 0)
      yield { kind: 'stale vector', subject: assetId, repair: () => index.removeRow(tenant, model, id) };
  }
}
