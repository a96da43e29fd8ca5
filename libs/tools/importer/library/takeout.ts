import { readFile } from 'node:fs/promises';
import { basename, dirname, extname } from 'node:path';
import { z } from 'zod';
import type { Item } from '../item.js';
import { folded, keyOf, withoutExtension } from './names.js';
import { noteOn, type Reading } from './reading.js';
import { toXmp } from './xmp.js';

// A field in a form that is not known costs only itself.
const lenient = <Schema extends z.ZodType>(schema: Schema): z.ZodCatch<z.ZodOptional<Schema>> =>
  schema.optional().catch(undefined);
const place = lenient(z.object({ latitude: z.number().min(-90).max(90), longitude: z.number().min(-180).max(180) }));

const photoSchema = z.object({
  photoTakenTime: z.object({ timestamp: lenient(z.coerce.number().min(-5e9).max(1e10)) }),
  description: lenient(z.string()),
  geoData: place,
  geoDataExif: place,
  people: lenient(z.array(z.object({ name: z.string() }))),
  favorited: lenient(z.boolean()),
  trashed: lenient(z.boolean()),
  inLockedFolder: lenient(z.boolean()),
});
type Photo = z.output<typeof photoSchema>;
const titled = z.object({ title: z.string() });
const albumSchema = z.union([z.object({ albumData: titled }).transform(({ albumData }) => albumData), titled]);

/** "metadata", in the account's language. */
const albumFile =
  /^(m[eé]ta(dat|dad|dan|donn)\p{L}*|метадан\p{L}+|メタデータ|元数据|中繼資料|메타데이터)(\(\d+\))?\.json$/u;
const bookkeeping =
  /^(print-subscriptions|shared_album_comments|user-generated-memory-titles|remember-list)\.json$|^archive_browser\.html$/;
const maxJsonBytes = 1024 ** 2;

async function readJson({ path, size }: Item): Promise<unknown> {
  // Whatever cannot be read here is no part of the export, and is uploaded as any file is.
  return size > maxJsonBytes
    ? undefined
    : readFile(path, 'utf8')
        .then((text): unknown => JSON.parse(text.trim()))
        .catch(() => undefined);
}

function xmpOf(photo: Photo): string {
  const { timestamp } = photo.photoTakenTime;
  return toXmp({
    taken: timestamp ? new Date(1000 * timestamp) : undefined,
    // The first is the one that a user can correct. Each is 0 and 0 where it is not known.
    position: [photo.geoData, photo.geoDataExif].find((one) => one && (one.latitude || one.longitude)),
    caption: photo.description,
    people: photo.people?.map(({ name }) => name),
    isFavourite: photo.favorited,
  });
}

const suffix = '.supplemental-metadata';

/**
 * The names that a photo's JSON file may have, best first. Takeout adds a suffix, which older exports lack, cuts the whole
 * to 46 characters, and puts the number of a repeated name last: `a(1).jpg` has `a.jpg.supplemental-metadata(1).json`.
 */
export function jsonNamesOf(name: string): string[] {
  const [, stem, number] = /^(.*)(\(\d+\))$/s.exec(withoutExtension(name)) ?? [];
  const readings = [[name, ''], ...(stem && number ? [[stem + extname(name), number]] : [])];
  return readings.flatMap(([original = '', counter = '']) => {
    const cuts = Array.from({ length: suffix.length + 1 }, (_, cut) => original + suffix.slice(0, suffix.length - cut));
    return [...cuts, original.slice(0, 46), withoutExtension(original)].map((start) => `${start}${counter}.json`);
  });
}

/** Of two albums with one title, the second has a number in its folder's name. */
function albumName(title: string, folder: string): string {
  const [number = ''] = /\(\d+\)$/.exec(folder) ?? [];
  return (title && !title.endsWith(number) ? `${title} ${number}` : title).trim();
}

/** Google Photos, through Takeout: a JSON file for each photo and each album, and a folder for each album and each year. */
export async function readTakeout(items: Item[]): Promise<Reading> {
  const photos = new Map<Item, Photo>();
  const titles = new Map<Item, string>();
  const notes: string[] = [];
  for (const item of items.filter(({ path }) => /\.json$/i.test(path))) {
    const json = await readJson(item);
    const photo = photoSchema.safeParse(json).data;
    const album = albumFile.test(folded(basename(item.path))) && albumSchema.safeParse(json).data;
    if (photo) photos.set(item, photo);
    else if (album) titles.set(item, album.title);
    else if (item.path.includes(suffix))
      notes.push(`${item.path} is not as Takeout writes it, so it is imported as a file`);
  }
  if (photos.size === 0) return { spent: [], notes };

  const folderOf = ({ path }: Item): string => keyOf(path, '');
  const described = Map.groupBy(photos.keys(), ({ path }) => keyOf(path));
  const folders = new Set(Array.from(photos.keys(), folderOf));
  const albumFiles = [...titles.keys()].filter((item) => folders.has(folderOf(item)));
  const albums = new Map(
    albumFiles.map((item) => [folderOf(item), albumName(titles.get(item) ?? '', dirname(item.path))]),
  );
  const spent = new Set([
    ...photos.keys(),
    ...albumFiles,
    ...items.filter(({ path }) => bookkeeping.test(basename(path))),
  ]);
  const orphans = new Set(described.keys());

  for (const item of items.filter((one) => !spent.has(one) && folders.has(folderOf(one)))) {
    const name = folded(basename(item.path));
    const key = jsonNamesOf(name)
      .map((jsonName) => keyOf(item.path, jsonName))
      .find((one) => described.has(one));
    const candidates = described.get(key ?? '') ?? [];
    const json = candidates.find(({ path }) => dirname(path) === dirname(item.path)) ?? candidates[0];
    orphans.delete(key ?? '');
    const photo = json && photos.get(json);
    if (photo) item.sidecar = { file: json, xmp: xmpOf(photo), isExported: true };
    if (photo?.inLockedFolder || folderOf(item) === 'locked folder/') item.state = 'hidden';
    if (photo?.trashed) item.state = 'trashed';
    const album = albums.get(folderOf(item));
    if (album && !/^Photos from \d{4}$/.test(album)) item.albums.push(album);
  }
  const advice = 'JSON files whose photo is missing (unpack all archives of the Takeout, and import them together)';
  return { spent: [...spent], notes: [...notes, ...noteOn(orphans.size, advice)] };
}
