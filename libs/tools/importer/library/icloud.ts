import { readFile } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import { parse } from 'csv-parse/sync';
import { DateTime } from 'luxon';
import type { Item } from '../item.js';
import { folded, withoutExtension } from './names.js';
import { noteOn, type Reading } from './reading.js';
import { toXmp } from './xmp.js';

type Row = Partial<Record<string, string>>;

/** None if it cannot be read, and it is then uploaded as any file is. */
const rowsOf = ({ path }: Item): Promise<Row[]> =>
  readFile(path)
    .then((bytes) => parse<Row>(bytes, { bom: true, columns: true, skipEmptyLines: true, relaxColumnCount: true }))
    .catch(() => []);

/** Such as "Saturday June 4,2022 12:11 PM GMT". */
function takenAt(text = ''): Date | undefined {
  const date = /[a-z]{3,9} \d\d?, ?\d{4} \d\d?:\d\d [AP]M(?= GMT)/i.exec(text.replace(/\s/g, ' '))?.[0] ?? '';
  const time = DateTime.fromFormat(date.replace(', ', ','), 'LLLL d,y h:mm a', { zone: 'utc', locale: 'en-US' });
  return time.isValid ? time.toJSDate() : undefined;
}

const onlyOne = (items: Item[]): Item | undefined => (items.length === 1 ? items[0] : undefined);

/** The copy of iCloud Photos that Apple sends on request: tables of dates beside the photos, and a table for each album. */
export async function readICloud(items: Item[]): Promise<Reading> {
  const byName = Map.groupBy(items, ({ path }) => folded(basename(path)));
  const named = (name = ''): Item[] => byName.get(folded(name)) ?? [];
  const spent: Item[] = [];
  const photos = new Set<Item>();
  const notes: string[] = [];
  for (const table of items.filter(({ path }) => /^Photo Details(-\d+)?\.csv$/i.test(basename(path)))) {
    const rows = await rowsOf(table);
    if (!rows.some(({ originalCreationDate }) => takenAt(originalCreationDate))) {
      notes.push(`${table.path} is not as Apple writes it, so it is imported as a file and its dates are not read`);
      continue;
    }
    spent.push(table);
    for (const { imgName, originalCreationDate, favorite, hidden, deleted } of rows) {
      const photo = onlyOne(named(imgName)) ?? named(imgName).find(({ path }) => dirname(path) === dirname(table.path));
      if (!photo) continue;
      if (hidden === 'yes') photo.state = 'hidden';
      if (deleted === 'yes') photo.state = 'trashed';
      photo.sidecar = {
        file: table,
        isExported: true,
        xmp: toXmp({ taken: takenAt(originalCreationDate), isFavourite: favorite === 'yes' }),
      };
      photos.add(photo);
    }
  }
  if (spent.length === 0) return { spent, notes };

  let unclear = 0;
  for (const table of items.filter(({ path }) => /\/(Albums|Memories)\/[^/]+\.csv$/.test(`/${path}`))) {
    const names = (await rowsOf(table)).flatMap((row) => row.Images ?? row.imgName ?? row.imageName ?? []);
    if (names.length === 0) continue;
    spent.push(table);
    // Apple's own selections are no albums of the user's.
    if (basename(dirname(table.path)) === 'Memories') continue;
    for (const name of names) {
      // An album lists only names, and an iPhone's begin again after 9,999.
      const namesakes = named(name).filter((item) => photos.has(item));
      onlyOne(namesakes)?.albums.push(withoutExtension(basename(table.path)).normalize());
      if (namesakes.length > 1) unclear++;
    }
  }
  return {
    spent,
    notes: [...notes, ...noteOn(unclear, 'Entries of albums that are left out, as several photos have that name')],
  };
}
