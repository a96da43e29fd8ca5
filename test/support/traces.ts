import { raw, sql } from '#platform';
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
