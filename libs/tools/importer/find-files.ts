import { readdir, realpath, stat } from 'node:fs/promises';
import { extname, join } from 'node:path';

/** What operating systems and file servers leave in folders. Hidden files are among it. */
const litter =
  /^(\..*|thumbs\.db|ehthumbs\.db|desktop\.ini|__MACOSX|@eaDir|\$RECYCLE\.BIN|System Volume Information|Icon\r)$/i;

export interface Failure {
  path: string;
  reason: string;
}

export interface LocalFile {
  path: string;
  size: number;
  modified: number;
  /** Its XMP file. */
  sidecar?: LocalFile;
}

export interface Found {
  files: LocalFile[];
  unreadable: Failure[];
}

/** The files under some paths, in order of name. Links are followed, each folder once. */
export async function findFiles(roots: string[]): Promise<Found> {
  const found: Found = { files: [], unreadable: [] };
  const visited = new Set<string>();
  async function visit(path: string): Promise<void> {
    const entry = await stat(path);
    if (entry.isFile()) found.files.push({ path, size: entry.size, modified: entry.mtimeMs });
    const folder = entry.isDirectory() && (await realpath(path));
    if (!folder || visited.has(folder)) return;
    visited.add(folder);
    for (const name of (await readdir(path)).filter((name) => !litter.test(name)).sort()) {
      await visit(join(path, name)).catch((error: unknown) =>
        found.unreadable.push({ path: join(path, name), reason: (error as Error).message }),
      );
    }
  }
  for (const root of roots) {
    await visit(root).catch((error: unknown) => {
      const { code, message } = error as NodeJS.ErrnoException;
      throw new Error(`Cannot import ${root}: ${code === 'ENOENT' ? 'there is no such folder' : message}`);
    });
  }
  return { ...found, files: withSidecars(found.files) };
}

/**
 * Lightroom names a sidecar `IMG_1.xmp`, and darktable and digiKam `IMG_1.CR3.xmp`, which wins where there are both. One
 * that belongs to no file is imported as a file itself.
 */
export function withSidecars(files: LocalFile[]): LocalFile[] {
  const isXmp = ({ path }: LocalFile): boolean => /\.xmp$/i.test(path);
  const sidecars = new Map(files.filter(isXmp).map((file) => [file.path.slice(0, -4).toLowerCase(), file]));
  const used = new Set<LocalFile>();
  const paired = files.map((file) => {
    const path = file.path.toLowerCase();
    const own = isXmp(file)
      ? []
      : [path, path.slice(0, path.length - extname(path).length)].flatMap((name) => sidecars.get(name) ?? []);
    for (const sidecar of own) used.add(sidecar);
    return own[0]?.size ? { ...file, sidecar: own[0] } : file;
  });
  return paired.filter((file) => !used.has(file));
}
