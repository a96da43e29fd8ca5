import { Readable } from 'node:stream';
import type { FastifyReply } from 'fastify';
import { Injectable } from '@nestjs/common';
import { ZipFile } from 'yazl';
import { AssetRecords, Assets, blockedStatuses, fileKeys, fileNameOf, matching, unexpired, type Asset } from '#assets';
import { BandwidthMeter } from '#billing';
import { attachment, Database, ObjectStore, sql, type Sql, type UserScope } from '#platform';
import { AuditLog, type Caller } from '#tenants';
import { tables } from './tables.js';

type Entry = Pick<
  Asset,
  'id' | 'tenantId' | 'fileId' | 'size' | 'originalName' | 'mimeType' | 'version' | 'createdAt'
> & {
  isReleased: boolean;
};

const batchSize = 20;
const rowBatchSize = 200;

/** A name that no unzipper takes for a path, and that Windows and a limit of 255 bytes allow. */
export function entryName({ id, originalName }: Pick<Asset, 'id' | 'originalName'>): string {
  const safe = Array.from(originalName.replace(/[\p{Cc}/\\:*?"<>|]/gu, '_').replace(/[. ]$/, '_'));
  while (Buffer.byteLength(safe.join('')) > 250) safe.splice(Math.max(0, safe.length - 11), 1);
  return `${id}/${safe.join('')}`;
}

const nameInArchive = (entry: Entry): string => entryName({ id: entry.id, originalName: fileNameOf(entry) });

async function* asJsonArray(items: AsyncIterable<unknown>): AsyncIterable<Buffer> {
  let separator = '';
  yield Buffer.from('[');
  for await (const item of items) {
    yield Buffer.from(`${separator}\n${JSON.stringify(item)}`);
    separator = ',';
  }
  yield Buffer.from('\n]\n');
}

/** Streams one end user's originals, and what they have written, as a ZIP. It holds a small entry for each file, and never a file. */
@Injectable()
export class UserExport {
  constructor(
    private readonly database: Database,
    private readonly objects: ObjectStore,
    private readonly assets: Assets,
    private readonly records: AssetRecords,
    private readonly audit: AuditLog,
    private readonly bandwidth: BandwidthMeter,
  ) {}

  async send(caller: Caller, userId: string, reply: FastifyReply): Promise<void> {
    const entries = await this.database.rows<Entry>(sql`
      SELECT id, tenant_id, file_id, size, original_name, mime_type, version, created_at, deliverable AND status <> ALL (${blockedStatuses}) AS is_released
      ${matching(caller.tenant, { where: sql`user_id = ${userId} AND ${unexpired}` })} ORDER BY created_at`);
    const listings = await this.listingsOf({ tenant: caller.tenant, userId });
    await this.audit.record({ ...caller, userId }, 'user.exported');

    const zip = new ZipFile();
    const output = zip.outputStream as Readable;
    let reading: Readable | undefined;
    const add = (name: string, options: object, open: () => AsyncIterable<Buffer>): void =>
      zip.addReadStreamLazy(name, options, (use) => {
        // An archive that breaks off is better than one that looks whole and lacks a file.
        reading = Readable.from(open(), { objectMode: false }).on('error', (error) => output.destroy(error));
        use(null, reading);
      });
    zip.on('error', (error: Error) => output.destroy(error));
    output.on('close', () => reading?.destroy());

    add('assets.json', {}, () => asJsonArray(this.describe(caller, entries)));
    for (const { file, query } of listings) add(file, {}, () => asJsonArray(this.rowsOf(query)));
    for (const entry of entries.filter(({ isReleased }) => isReleased))
      add(nameInArchive(entry), { size: entry.size, mtime: entry.createdAt, compress: false }, () =>
        this.objects.chunks(fileKeys(entry).original),
      );
    zip.end();

    this.bandwidth.watch(reply.raw, { tenant: caller.tenant, userId });
    reply.headers({ 'content-disposition': attachment(`${userId}.zip`), 'cache-control': 'no-store' });
    await reply.type('application/zip').send(output);
  }

  /** Their records, each with the path of its `file`, which is null if the file may not be given out. */
  private async *describe(caller: Caller, entries: Entry[]): AsyncIterable<object> {
    for (let start = 0; start < entries.length; start += batchSize) {
      const batch = new Map(entries.slice(start, start + batchSize).map((entry) => [entry.id, entry]));
      for (const asset of await this.assets.findMany(caller.tenant, [...batch.keys()])) {
        const entry = batch.get(asset.id);
        const { aiAnalysis, rawExif, ...record } = this.records.of(asset, caller);
        yield { ...record, file: entry?.isReleased ? nameInArchive(entry) : null };
      }
    }
  }

  /** The files that the tables' rules name, less those that would be empty. */
  private async listingsOf(user: UserScope): Promise<{ file: string; query: Sql }[]> {
    const listings = [];
    for (const { export: rule } of Object.values(tables)) {
      if (!('file' in rule)) continue;
      const query = rule.rows(user);
      if (await this.database.row(sql`${query} LIMIT 1`)) listings.push({ file: rule.file, query });
    }
    return listings;
  }

  private async *rowsOf(query: Sql): AsyncIterable<unknown> {
    for (let offset = 0; ; offset += rowBatchSize) {
      const rows = await this.database.rows(sql`${query} LIMIT ${rowBatchSize} OFFSET ${offset}`);
      yield* rows;
      if (rows.length < rowBatchSize) return;
    }
  }
}
