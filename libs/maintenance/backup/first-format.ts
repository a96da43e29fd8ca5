import { raw, sql, type Transaction } from '#platform';
import { batches } from '../batches.js';
import { Archive, type Manifest } from './archive.js';

const listOf = (columns: string[]): string => columns.map((column) => `"${column}"`).join();

/** The first release's backups have a file for each table, with a line for each row, of its values in PostgreSQL's text form. */
export async function loadTables(
  tx: Transaction,
  archive: Archive,
  { tables, sequences }: Extract<Manifest, { format: 1 }>,
): Promise<void> {
  await tx.rows(raw(`TRUNCATE ${listOf(tables.map(({ name }) => name))} CASCADE`));
  for (const { name, columns, sha256 } of tables) {
    const types = await tx.rows<{ type: string }>(sql`
      SELECT format_type(atttypid, atttypmod) AS type FROM unnest(${columns}::text[]) WITH ORDINALITY AS wanted (name, place)
      JOIN pg_attribute ON attrelid = ${`"${name}"`}::regclass AND attname = wanted.name ORDER BY place`);
    const values = types.map(({ type }, at) => `(cells ->> ${at})::${type}`).join();
    const insert = raw(`INSERT INTO "${name}" (${listOf(columns)}) OVERRIDING SYSTEM VALUE SELECT ${values}`);
    for await (const rows of batches(archive.lines(Archive.tablePath(name), sha256), 100))
      await tx.rows(sql`${insert} FROM jsonb_array_elements(${JSON.stringify(rows)}) AS cells`);
  }
  for (const { name, value } of sequences) await tx.rows(sql`SELECT setval(${name}, ${value})`);
}
