import { createHash, hash } from 'node:crypto';
import { createReadStream, createWriteStream } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { pipeline } from 'node:stream/promises';
import { z } from 'zod';

/** `manifest.json`. It is written last, so a backup that has one is whole. */
export const manifestSchema = z.object({
  format: z.literal(2),
  version: z.string(),
  createdAt: z.string(),
  migrations: z.array(z.string()),
  /** The ids of some, by which a deployment knows its own backups. */
  tenants: z.array(z.string()).optional(),
  database: z.object({ schema: z.string(), sha256: z.string() }),
  objects: z.object({ count: z.int(), bytes: z.number(), sha256: z.string() }),
});
export type Manifest = z.output<typeof manifestSchema>;

/** A line of `objects.jsonl`. */
export interface ObjectEntry {
  key: string;
  sha256: string;
}

/** A backup's folder. Every file in it has its checksum in another, up to the manifest. */
export class Archive {
  constructor(readonly folder: string) {}

  /** A key may hold what a file's name cannot. */
  static objectPath = (key: string): string => hash('sha256', key).replace(/^../, 'objects/$&/');

  /** Gives the checksum. */
  async write(path: string, source: AsyncIterable<Buffer | string> | Iterable<string>): Promise<string> {
    const target = join(this.folder, path);
    const checksum = createHash('sha256');
    await mkdir(dirname(target), { recursive: true, mode: 0o700 });
    await pipeline(
      async function* () {
        for await (const chunk of source) {
          checksum.update(chunk);
          yield chunk;
        }
      },
      createWriteStream(target, { mode: 0o600, flush: true }),
    );
    return checksum.digest('hex');
  }

  /** Throws at the end if the file is not what was written. */
  async *read(path: string, sha256: string): AsyncIterable<Buffer> {
    const checksum = createHash('sha256');
    for await (const chunk of createReadStream(join(this.folder, path)) as AsyncIterable<Buffer>) {
      checksum.update(chunk);
      yield chunk;
    }
    if (checksum.digest('hex') !== sha256) throw new Error(`The backup is damaged: ${path} does not have its checksum`);
  }

  verify(path: string, sha256: string): Promise<void> {
    return pipeline(this.read(path, sha256), createWriteStream('/dev/null'));
  }

  /** The values of a file of JSON lines, once all of it has been checked. */
  async *lines<Value>(path: string, sha256: string): AsyncIterable<Value> {
    await this.verify(path, sha256);
    for await (const line of createInterface(createReadStream(join(this.folder, path))))
      yield JSON.parse(line) as Value;
  }
}

/** Some readers end a line at U+2028 and U+2029 too. */
export const jsonLine = (value: unknown): string =>
  `${JSON.stringify(value).replaceAll('\u2028', '\\u2028').replaceAll('\u2029', '\\u2029')}\n`;
