import { pictureModel } from '#inference/models';
import { encodeVector, sql, type TenantId, type VectorIndex } from '#platform';
import { VectorRepository } from '#vectors';
import type { Stack } from './stack.js';

/** Gives assets these vectors in PostgreSQL and in Milvus, as ingest would. */
export async function putVectors(
  stack: Stack,
  index: VectorIndex,
  tenant: TenantId,
  ids: string[],
  vectors: Float32Array[],
) {
  const model = pictureModel(stack.settings).name;
  await stack.withDatabase(async (database) => {
    const rows = await database.rows<{ id: number; assetId: string }>(sql`
      INSERT INTO asset_vector (tenant_id, model, moment, compared, asset_id, vector)
      SELECT ${tenant}, ${model}, 0, true, * FROM unnest(${ids}::uuid[], ${vectors.map(encodeVector)}::bytea[]) RETURNING id, asset_id`);
    await index.add(
      tenant,
      model,
      rows.map((row, at) => ({ ...row, moment: 0, vector: vectors[at] })),
    );
    await database.transaction((tx) =>
      new VectorRepository(database).markIndexed(
        tx,
        tenant,
        rows.map(({ id }) => id),
      ),
    );
  });
}

export const randomVector = () => {
  const values = Float32Array.from({ length: 768 }, () => Math.random() - 0.5);
  const length = Math.hypot(...values);
  return values.map((value) => value / length);
};
