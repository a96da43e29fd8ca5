import { readdir, realpath, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { litter } from '#sources';
import type { Item, LocalFile } from './item.js';
import { readLibrary } from './library/library.js';

export interface Failure {
  path: string;
  reason: string;
}

export interface Found {
  items: Item[];
  unreadable: Failure[];
  /** What the user should know of a photo library's export. */
  notes: string[];
}

/** The files under some paths, in order of name. Links are followed, each folder once. */
export async function findFiles(roots: string[]): Promise<Found> {
  const files: LocalFile[] = [];
  const unreadable: Failure[] = [];
  const visited = new Set<string>();
  async function visit(path: string): Promise<void> {
    const entry = await stat(path);
    if (entry.isFile()) files.push({ path, size: entry.size, modified: entry.mtimeMs });
    const folder = entry.isDirectory() && (await realpath(path));
    if (!folder || visited.has(folder)) return;
    visited.add(folder);
    for (const name of (await readdir(path)).filter((name) => !litter.test(name)).sort()) {
      await visit(join(path, name)).catch((error: unknown) =>
        unreadable.push({ path: join(path, name), reason: (error as Error).message }),
      );
    }
  }
  for (const root of roots) {
    await visit(root).catch((error: unknown) => {
      const { code, message } = error as NodeJS.ErrnoException;
      throw new Error(`Cannot import ${root}: ${code === 'ENOENT' ? 'there is no such folder' : message}`);
    });
  }
  return { ...(await readLibrary(files, roots)), unreadable };
}
