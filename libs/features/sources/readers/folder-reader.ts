import { constants, type BigIntStats } from 'node:fs';
import { open, readdir, realpath, stat } from 'node:fs/promises';
import { join, sep } from 'node:path';
import { BadGateway, codeOf, messageOf } from '#platform';
import { SourceDown, type FoundFile, type OpenFile, type Page, type Reader, type ReadOptions } from './reader.js';

/** What operating systems and file servers leave in folders. Hidden files are among it. */
export const litter =
  /^(\..*|thumbs\.db|ehthumbs\.db|desktop\.ini|__MACOSX|@eaDir|\$RECYCLE\.BIN|System Volume Information|Icon\r)$/i;

const pageSize = 1000;

const tagOf = ({ mtimeNs, size }: BigIntStats): string => `${mtimeNs}-${size}`;
const compareKeys = (a: string, b: string): number => Buffer.compare(Buffer.from(a), Buffer.from(b));

/** A folder of this machine. A symbolic link is followed only to a file inside it. */
export class FolderReader implements Reader {
  /** `root` has no symbolic link in it. */
  constructor(private readonly root: string) {}

  async read(key: string, { range }: ReadOptions = {}): Promise<OpenFile | undefined> {
    try {
      const path = await this.resolve(key);
      const found = path === undefined ? undefined : await stat(path, { bigint: true });
      if (!path || !found?.isFile()) return undefined;
      const file = await open(path, constants.O_RDONLY | constants.O_NOFOLLOW);
      const body = file.createReadStream({ ...range, highWaterMark: 1024 ** 2 });
      return { size: Number(found.size), tag: tagOf(found), body, close: () => body.destroy() };
    } catch (error) {
      if (codeOf(error) === 'EACCES') throw new BadGateway('The file may not be read: permission denied');
      if (!/^(ENOENT|ENOTDIR|ENAMETOOLONG|ELOOP)$/.test(codeOf(error))) throw new SourceDown(messageOf(error));
      await this.assertMounted();
      return undefined;
    }
  }

  async list(cursor = ''): Promise<Page> {
    const files: FoundFile[] = [];
    try {
      for await (const file of this.walk('', cursor))
        if (files.push(file) === pageSize) return { files, cursor: file.key };
    } catch (error) {
      throw new SourceDown(messageOf(error));
    }
    return { files };
  }

  /** The files in a folder whose keys come after `after`. `prefix` is the folder's key and a slash, or empty. */
  private async *walk(prefix: string, after: string): AsyncIterable<FoundFile> {
    const entries = await readdir(join(this.root, prefix), { withFileTypes: true });
    const keys = entries.flatMap((entry) =>
      litter.test(entry.name) ? [] : prefix + entry.name + (entry.isDirectory() ? '/' : ''),
    );
    const left = keys.filter((key) => compareKeys(key, after) > 0 || (key.endsWith('/') && after.startsWith(key)));
    for (const key of left.sort(compareKeys)) {
      try {
        if (key.endsWith('/')) yield* this.walk(key, after);
        else yield* await this.describe(key);
      } catch (error) {
        if (key !== after) yield { key, size: 0, tag: '', fault: `It cannot be read (${codeOf(error)})` };
      }
    }
  }

  private async describe(key: string): Promise<FoundFile[]> {
    const path = await this.resolve(key);
    if (!path) return [{ key, size: 0, tag: '', fault: 'It is a link to outside of the folder, or to a hidden file' }];
    const found = await stat(path, { bigint: true });
    return found.isFile() ? [{ key, size: Number(found.size), tag: tagOf(found) }] : [];
  }

  private async resolve(key: string): Promise<string | undefined> {
    const path = await realpath(join(this.root, key));
    const inside = join(this.root, sep);
    const isShown =
      path.startsWith(inside) &&
      !path
        .slice(inside.length)
        .split(sep)
        .some((name) => litter.test(name));
    return isShown ? path : undefined;
  }

  /** A disk that is unplugged leaves no folder, or an empty one, and has not lost its files. */
  private async assertMounted(): Promise<void> {
    const names = await readdir(this.root).catch(() => []);
    if (names.length === 0) throw new SourceDown(`${this.root} is missing or empty`);
  }
}
