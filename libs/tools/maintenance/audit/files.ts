import pLimit from 'p-limit';
import {
  assetExists,
  Assets,
  fileKeys,
  fileOfKey,
  knownFiles,
  matchingInAnyTenant,
  StoredFiles,
  type Asset,
} from '#assets';
import { sql } from '#platform';
import { tenantDirectory } from '#tenants';
import { batches } from '../batches.js';
import type { Fault, AuditedStores } from './fault.js';

type Row = Pick<Asset, 'id' | 'tenantId' | 'fileId' | 'size' | 'picture'>;

/** Rows whose objects are missing. */
export async function* lostObjects({ database, objects }: AuditedStores): AsyncIterable<Fault> {
  async function examine(asset: Row): Promise<Fault | undefined> {
    const { id, fileId, size, picture } = asset;
    const keys = fileKeys(asset);
    const isWhole = (await objects.stat(keys.original))?.size === size;
    const proxies = await Promise.all((picture?.proxies ?? []).map(({ name }) => objects.stat(keys.proxy(name))));
    if (isWhole && proxies.every(Boolean)) return undefined;
    if (!(await database.value(sql`SELECT ${assetExists(id, sql`file_id = ${fileId}`)}`))) return undefined;
    if (!isWhole) return { kind: 'lost original', subject: id };
    return { kind: 'lost copy', subject: id, repair: () => new Assets(database).dropProxies(asset.tenantId, id) };
  }

  for (let after: string | undefined = '00000000-0000-0000-0000-000000000000'; after;) {
    const rows: Row[] = await database.rows(sql`
      SELECT id, tenant_id, file_id, size, picture ${matchingInAnyTenant(sql`id > ${after} AND file_hash IS NOT NULL`)} ORDER BY id LIMIT 1000`);
    yield* (await pLimit(16).map(rows, examine)).filter((fault) => fault !== undefined);
    after = rows[999]?.id;
  }
}

/** Objects that no row knows of, and files that no asset uses. */
export async function* orphans({ database, objects }: AuditedStores): AsyncIterable<Fault> {
  const tenants = new Set(await database.column<string>(sql`SELECT id FROM ${tenantDirectory}`));
  for await (const listed of batches(objects.walk('files/'), 1000)) {
    const ids = listed.flatMap(({ key }) => fileOfKey(key)?.fileId ?? []);
    const known = await knownFiles(database, ids);
    for (const { key } of listed) {
      const { tenantId = '', fileId = '' } = fileOfKey(key) ?? {};
      if (known.has(fileId) || !(await objects.stat(key))) continue;
      // Of a tenant that is unknown, it may be the database that is the wrong one.
      yield {
        kind: 'orphaned object',
        subject: key,
        repair: tenants.has(tenantId) ? () => objects.remove([key]) : undefined,
      };
    }
  }

  const files = new StoredFiles(database, objects);
  for (const { id, tenantId } of await files.unused())
    yield { kind: 'unused file', subject: id, repair: () => files.release(tenantId, id) };
}
