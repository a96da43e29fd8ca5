import { readFile } from 'node:fs/promises';
import { basename, dirname, resolve } from 'node:path';
import type { Item } from '../item.js';
import { folded, withoutExtension } from './names.js';
import type { Reading } from './reading.js';

const isXmp = ({ path }: Item): boolean => /\.xmp$/i.test(path);

/** Adobe's programs have their own name before this. */
const isFromApple = (path: string): Promise<boolean> =>
  readFile(path, 'utf8').then(
    (xmp) => xmp.includes('x:xmptk="XMP Core'),
    () => false,
  );

/**
 * Lightroom and Apple Photos name a sidecar `IMG_1.xmp`, and darktable and digiKam `IMG_1.CR3.xmp`, which wins where there
 * are both. One that belongs to no file is imported as a file itself.
 */
export async function readXmpFiles(items: Item[], roots: string[]): Promise<Reading> {
  const sidecars = new Map(items.filter(isXmp).map((file) => [folded(withoutExtension(file.path)), file]));
  const spent = new Set<Item>();
  // Apple Photos writes no list of albums. Each is exported into a folder of its own, unless that is the whole export.
  const whole = roots.length === 1 ? resolve(roots.join()) : undefined;
  for (const item of items.filter((one) => !isXmp(one))) {
    const own = [item.path, withoutExtension(item.path)].flatMap((name) => sidecars.get(folded(name)) ?? []);
    for (const sidecar of own) spent.add(sidecar);
    if (!own[0]?.size) continue;
    item.sidecar = { file: own[0], isExported: await isFromApple(own[0].path) };
    const folder = resolve(dirname(item.path));
    if (item.sidecar.isExported && folder !== whole) item.albums.push(basename(folder).normalize());
  }
  return { spent: [...spent] };
}
