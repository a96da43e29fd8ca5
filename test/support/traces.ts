import { pictureModel } from '#inference/models';
import { raw, sql, type VectorIndex } from '#platform';
import type { Client } from './client.js';
import type { Stack } from './stack.js';

/** The tables that have any of these texts anywhere in a row. */
export function tracesOf(stack: Stack, texts: string[], except = sql`false`) {
  return stack.withDatabase(async (database) => {
    const tables = await database.rows<{ name: string }>(
      sql`SELECT tablename AS name FROM pg_tables WHERE schemaname = current_schema() ORDER BY 1`,
    );
    const found = [];
    for (const { name } of tables) {
      const holds = sql`SELECT FROM ${raw(name)} entry WHERE entry::text LIKE ANY (${texts.map((text) => `%${text}%`)}) AND NOT ${except} LIMIT 1`;
      if (await database.row(holds)) found.push(name);
    }
    return found;
  });
}

/** What a tenant has in each store. */
export async function holdingsOf(stack: Stack, index: VectorIndex, tenant: Client) {
  const id = tenant.connection.orgId;
  const model = pictureModel(stack.settings);
  const rows = await stack.query(sql`
    SELECT FROM asset WHERE tenant_id = ${id} UNION ALL SELECT FROM asset_vector WHERE tenant_id = ${id} UNION ALL SELECT FROM stored_file WHERE tenant_id = ${id}
    UNION ALL SELECT FROM stored_render WHERE object_key LIKE ${`files/${id}/%`}`);
  const vectors = await index.search(id, model.name, new Float32Array(model.dimensions).fill(0.01), { limit: 50 });
  return { rows: rows.length, objects: (await stack.storedKeys(tenant)).length, vectors: vectors.length };
}
export const nothing = { rows: 0, objects: 0, vectors: 0 };
