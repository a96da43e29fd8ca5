import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { sql, type Session } from '#platform';
import { tenantDirectory } from '#tenants';
import type { Manifest } from './archive.js';
import { backUp, type Stores } from './back-up.js';

const manifestOf = (folder: string): string => join(folder, 'manifest.json');
const isWhole = (folder: string): boolean => existsSync(manifestOf(folder));

/** The backups that are named for their time, oldest first. Whatever else is in the folder is left alone. */
function seriesIn(parent: string): string[] {
  const names = existsSync(parent) ? readdirSync(parent) : [];
  return names
    .filter((name) => /^\d{4}-\d\d-\d\dT\d{6}Z$/.test(name))
    .sort()
    .map((name) => join(parent, name));
}

/** The folder itself if it is a backup, or else the newest whole one in it. */
export const newestBackup = (folder: string): string =>
  isWhole(folder) ? folder : (seriesIn(folder).findLast(isWhole) ?? folder);

/** A new installation must not push out the backups that it is about to be restored from. */
async function assertOwnBackup(session: Session, folder: string): Promise<void> {
  const { tenants = [], objects } = JSON.parse(readFileSync(manifestOf(folder), 'utf8')) as Manifest;
  if (objects.count > 0 && !(await session.exists(sql`SELECT FROM ${tenantDirectory} WHERE id = ANY (${tenants})`)))
    throw new Error(`${folder} is a backup of another deployment. Restore it, or move the backups away`);
}

/** Adds a backup to a folder of them, and only then removes all but the newest. */
export function backUpAndKeep(stores: Stores, parent: string, keep: number): Promise<[string, Manifest]> {
  const remove = (path: string): Promise<void> => rm(path, { recursive: true, force: true });
  return stores.database.transaction(async (tx) => {
    await tx.lock('series of backups');
    const whole = seriesIn(parent).filter(isWhole).reverse();
    if (whole[0]) await assertOwnBackup(tx, whole[0]);
    // What a run that was cut short has left may be filling the volume.
    for (const other of seriesIn(parent)) if (!whole.includes(other)) await remove(other);

    const folder = join(parent, new Date().toISOString().replace(/:|\.\d+/g, ''));
    const manifest = await backUp(stores, folder);
    for (const other of whole.slice(keep - 1)) await remove(other);
    return [folder, manifest];
  });
}
