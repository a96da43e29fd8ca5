import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { matchingInAnyTenant } from '#assets';
import { forgetTranscodes } from '#derived';
import { returnAllToBacklog } from '#jobs';
import { sql } from '#platform';
import { requestRebuild, VectorRepository } from '#vectors';
import { batches } from '../batches.js';
import { Archive, manifestSchema, type Manifest, type ObjectEntry } from './archive.js';
import type { Stores } from './back-up.js';
import { restoreDatabase } from './dump.js';
import { format1Schema, restoreFormat1 } from './format-1.js';

const anyFormatSchema = manifestSchema.or(format1Schema);

/** The objects go first and the rows in one transaction, so a restore that is cut short can simply be run again. */
export async function restore(
  { settings, database, objects }: Stores,
  folder: string,
): Promise<Pick<Manifest, 'createdAt' | 'objects'>> {
  const path = join(folder, 'manifest.json');
  if (!existsSync(path)) throw new Error(`${folder} has no manifest.json, so it is no backup, or an unfinished one`);
  const { data: manifest } = anyFormatSchema.safeParse(JSON.parse(readFileSync(path, 'utf8')));
  const applied = await database.column<string>(sql`SELECT name FROM migrations`);
  if (!manifest?.migrations.every((name) => applied.includes(name)))
    throw new Error('The backup is from a newer release of Safelight than this one, or its manifest is damaged');
  if (await database.row(sql`SELECT ${matchingInAnyTenant(sql`true`)} LIMIT 1`))
    throw new Error('This deployment has assets. A backup is restored only into one that has none');

  const archive = new Archive(folder);
  for await (const entries of batches(archive.lines<ObjectEntry>('objects.jsonl', manifest.objects.sha256), 8))
    await Promise.all(
      entries.map(({ key, sha256 }) => objects.write(key, archive.read(Archive.objectPath(key), sha256))),
    );

  if (manifest.format === 1) await restoreFormat1(database, archive, manifest);
  else await restoreDatabase(settings, database, archive, manifest.database);
  await database.migrate();
  await forgetTranscodes(database);
  await database.rows(sql`ANALYZE`);
  await returnAllToBacklog(database);
  const vectors = new VectorRepository(database);
  await requestRebuild(database, vectors, await vectors.models());
  return manifest;
}
