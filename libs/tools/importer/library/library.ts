import type { Item, LocalFile } from '../item.js';
import { pairCompanions } from './companions.js';
import { readICloud } from './icloud.js';
import { noteOn, type Reading } from './reading.js';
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
export async function readLibrary(files: LocalFile[], roots: string[]): Promise<{ items: Item[]; notes: string[] }> {
  let items = files.map((file): Item => ({ ...file, albums: [] }));
  const notes = [];
  for (const read of readers) {
    const reading = await read(items, roots);
    const spent = new Set(reading.spent);
    items = items.filter((item) => !spent.has(item));
    notes.push(...(reading.notes ?? []));
  }
  const kept = items.filter(({ state }) => state !== 'trashed');
  const hidden = kept.filter(({ state }) => state === 'hidden');
  notes.push(
    ...noteOn(items.length - kept.length, "Files in the library's trash, which are left out"),
    ...noteOn(hidden.length, 'Hidden files, which are private and need a signed URL'),
  );
  return { items: kept, notes };
}
