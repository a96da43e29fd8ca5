import { existsSync, readdirSync } from 'node:fs';
import { fileOfKey, knownFiles } from '#assets';
import {
  codeOf,
  holdRemovals,
  sql,
  version,
  type Database,
  type ObjectStore,
  type Settings,
  type Transaction,
} from '#platform';
import { tenantDirectory } from '#tenants';
import { batches } from '../batches.js';
import { Archive, jsonLine, type Manifest, type ObjectEntry } from './archive.js';
import { dumpDatabase } from './dump.js';

export interface Stores {
  settings: Settings;
  database: Database;
  objects: ObjectStore;
}

/** Renders are made again on demand, and models are downloaded again. */
const isCache = (key: string): boolean => /^(fetched|models|doctor)\/|^files\/[^/]+\/[^/]+\/renders\//.test(key);

/** Copies the database as it is at one instant, and every object that it refers to, while the service runs. */
export async function backUp({ settings, database, objects }: Stores, folder: string): Promise<Manifest> {
  if (existsSync(folder) && readdirSync(folder).length > 0)
    throw new Error(`${folder} is not empty. Name a new folder`);
  const archive = new Archive(folder);
  const manifest = await database.transaction(async (guard) => {
    await holdRemovals(guard);
    return database.transaction(async (tx): Promise<Manifest> => {
      await tx.rows(sql`SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY`);
      const createdAt = new Date().toISOString();
      const migrations = await tx.column<string>(sql`SELECT name FROM migrations ORDER BY id`);
      const tenants = await tx.column<string>(
        sql`SELECT id FROM ${tenantDirectory} ORDER BY erased_at DESC, id LIMIT 100`,
      );
      const dump = await dumpDatabase(settings, tx, archive);
      const copied = await copyObjects(tx, objects, archive);
      return { format: 2, version, createdAt, migrations, tenants, database: dump, objects: copied };
    });
  });
  await archive.write('manifest.json', [JSON.stringify(manifest, null, 2)]);
  return manifest;
}

async function copyObjects(tx: Transaction, objects: ObjectStore, archive: Archive): Promise<Manifest['objects']> {
  const total = { count: 0, bytes: 0 };
  async function copy({ key, size }: { key: string; size: number }): Promise<string> {
    try {
      const entry: ObjectEntry = { key, sha256: await archive.write(Archive.objectPath(key), objects.chunks(key)) };
      total.count++;
      total.bytes += size;
      return jsonLine(entry);
    } catch (error) {
      // What the snapshot needs is held, so this was something that it does not.
      if (codeOf(error) === 'NoSuchKey') return '';
      throw error;
    }
  }
  async function* entries(): AsyncIterable<string> {
    for await (const listed of batches(objects.walk(''), 16)) {
      const ids = listed.flatMap(({ key }) => fileOfKey(key)?.fileId ?? []);
      const known = await knownFiles(tx, ids);
      const isWanted = (key: string): boolean =>
        !isCache(key) && (!fileOfKey(key) || known.has(fileOfKey(key)?.fileId ?? ''));
      yield* await Promise.all(listed.filter(({ key }) => isWanted(key)).map(copy));
    }
  }
  const sha256 = await archive.write('objects.jsonl', entries());
  return { ...total, sha256 };
}
