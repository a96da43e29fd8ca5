import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { matchingInAnyTenant } from '#assets';
import { sql } from '#platform';
import type { Manifest } from './archive.js';
import { backUp, FolderInUse, type Stores } from './back-up.js';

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

/** Adds a backup to a folder of them, and only then removes all but the newest. */
export async function backUpAndKeep(stores: Stores, parent: string, keep: number): Promise<[string, Manifest]> {
  const newest = seriesIn(parent).findLast(isWhole);
  const hadFiles = newest && (JSON.parse(readFileSync(manifestOf(newest), 'utf8')) as Manifest).objects.count > 0;
  // A new installation must not push out the backups that it is about to be restored from.
  if (hadFiles && !(await stores.database.exists(sql`SELECT ${matchingInAnyTenant(sql`true`)} LIMIT 1`)))
    throw new Error(`This deployment has no assets, and ${newest} has. Restore that backup, or move it away`);

  const folder = join(parent, new Date().toISOString().replace(/:|\.\d+/g, ''));
  const remove = (path: string): Promise<void> => rm(path, { recursive: true, force: true });
  const manifest = await backUp(stores, folder).catch(async (error: unknown) => {
    // A volume that has filled up would otherwise stay full. A folder that was refused is another run's.
    if (!(error instanceof FolderInUse)) await remove(folder);
    throw error;
  });
  const earlier = seriesIn(parent).filter((other) => other < folder);
  const kept = earlier
    .filter(isWhole)
    .reverse()
    .slice(0, keep - 1);
  for (const other of earlier) if (!kept.includes(other)) await remove(other);
  return [folder, manifest];
}
