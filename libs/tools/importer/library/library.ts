import type { Item, LocalFile } from '../item.js';
import { pairCompanions } from './companions.js';
import { readICloud } from './icloud.js';
import type { Reading } from './reading.js';
import { readTakeout } from './takeout.js';
import { readXmpFiles } from './xmp-files.js';

/** Of two sidecars for one file, the later reader's counts. */
const readers: ((items: Item[], roots: string[]) => Reading | Promise<Reading>)[] = [
  readTakeout,
  readICloud,
  readXmpFiles,
  pairCompanions,
];

/** The files that are to become assets, each with what a photo library's export says of it. */
export async function readLibrary(files: LocalFile[], roots: string[]): Promise<{ items: Item[]; orphans: number }> {
  let items = files.map((file): Item => ({ ...file, albums: [] }));
  let orphans = 0;
  for (const read of readers) {
    const reading = await read(items, roots);
    const spent = new Set(reading.spent);
    items = items.filter((item) => !spent.has(item));
    orphans += reading.orphans ?? 0;
  }
  return { items, orphans };
}
