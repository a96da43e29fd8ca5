// Reads backups of format 1, which Safelight 0.1 wrote. In place of a dump they have a file for each table, with a line
// of JSON for each row, which lists its values in PostgreSQL's text form.
import { z } from 'zod';
import { raw, sql, type Database, type Transaction } from '#platform';
import { batches } from '../batches.js';
import { manifestSchema, type Archive } from './archive.js';
import { emptying } from './dump.js';

const identifier = z.string().regex(/^\w+$/);

export const format1Schema = manifestSchema.omit({ database: true }).extend({
  format: z.literal(1),
  /** Each before those that refer to it. */
  tables: z.array(z.object({ name: identifier, columns: z.array(identifier), sha256: z.string() })),
  sequences: z.array(z.object({ name: z.string(), value: z.number() })),
});
type Format1 = z.output<typeof format1Schema>;

const listOf = (columns: string[]): string => columns.map((column) => `"${column}"`).join();

/** Loads the rows into the schema that they were taken from, and migrates them, in one transaction. */
export function restoreFormat1(database: Database, archive: Archive, manifest: Format1): Promise<void> {
  return database.rebuildAt(manifest.migrations, emptying, (tx) => loadTables(tx, archive, manifest));
}

async function loadTables(tx: Transaction, archive: Archive, { tables, sequences }: Format1): Promise<void> {
  await tx.rows(raw(`TRUNCATE ${listOf(tables.map(({ name }) => name))} CASCADE`));
  for (const { name, columns, sha256 } of tables) {
    const types = await tx.rows<{ type: string }>(sql`
      SELECT format_type(atttypid, atttypmod) AS type FROM unnest(${columns}::text[]) WITH ORDINALITY AS wanted (name, place)
      JOIN pg_attribute ON attrelid = ${`"${name}"`}::regclass AND attname = wanted.name ORDER BY place`);
    const values = types.map(({ type }, at) => `(cells ->> ${at})::${type}`).join();
    const insert = raw(`INSERT INTO "${name}" (${listOf(columns)}) OVERRIDING SYSTEM VALUE SELECT ${values}`);
    for await (const rows of batches(archive.lines(`tables/${name}.jsonl`, sha256), 100))
      await tx.rows(sql`${insert} FROM jsonb_array_elements(${JSON.stringify(rows)}) AS cells`);
  }
  for (const { name, value } of sequences) await tx.rows(sql`SELECT setval(${name}, ${value})`);
}
