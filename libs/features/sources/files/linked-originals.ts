import { createHash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { fileOfKey, fileOfOriginal, OriginalChanged, StoredFiles } from '#assets';
import { smallFileBytes } from '#ingest';
import {
  assignments,
  atMost,
  Database,
  insertion,
  NotFound,
  ObjectStore,
  requester,
  sql,
  type ByteRange,
  type LinkedObject,
  type Session,
  type TenantId,
  type Transaction,
} from '#platform';
import { SourceDown, type OpenFile } from '../readers/reader.js';
import { Readers } from '../readers/readers.js';
import { SourceRepository } from '../source.repository.js';
import type { Source } from '../source.js';
import { SourceFileRepository } from './source-file.repository.js';

/** Where a file's original is. It has a hash, and its size is certain, once it has been read to its end. */
export interface Link {
  fileId: string;
  sourceId: string;
  key: string;
  tag: string;
  size: number;
  fileHash?: string | null;
}

/** The originals that stay in their sources. The object store reads them through this, so nothing else tells them from stored ones. */
@Injectable()
export class LinkedOriginals {
  constructor(
    private readonly database: Database,
    private readonly files: StoredFiles,
    private readonly sources: SourceRepository,
    private readonly sourceFiles: SourceFileRepository,
    private readonly readers: Readers,
    objects: ObjectStore,
  ) {
    objects.resolveLinksWith((key) => this.resolve(key));
  }

  async insert(tx: Transaction, link: Link): Promise<void> {
    await tx.rows(sql`INSERT INTO linked_file ${insertion(link)}`);
  }

  async update(tx: Transaction, fileId: string, changes: Partial<Link>): Promise<void> {
    await tx.rows(sql`UPDATE linked_file SET ${assignments(changes)} WHERE file_id = ${fileId}`);
  }

  /** For a file whose original has been copied into our store. */
  async remove(tx: Transaction, fileId: string): Promise<void> {
    await tx.rows(sql`DELETE FROM linked_file WHERE file_id = ${fileId}`);
    await this.files.markLinked(tx, fileId, false);
  }

  find(fileId: string, session: Session = this.database): Promise<Link | undefined> {
    return session.row(sql`SELECT * FROM linked_file WHERE file_id = ${fileId}`);
  }

  /** The ids of those of the files that are linked. */
  async among(tx: Transaction, fileIds: string[]): Promise<Set<string>> {
    return new Set(await tx.column<string>(sql`SELECT file_id FROM linked_file WHERE file_id = ANY (${fileIds})`));
  }

  private async resolve(objectKey: string): Promise<LinkedObject | undefined> {
    const fileId = fileOfOriginal(objectKey);
    const link = fileId && (await this.find(fileId));
    if (!link) return undefined;
    const tenant = fileOfKey(objectKey)?.tenantId as TenantId;
    const open = async (range?: ByteRange): Promise<AsyncIterable<Buffer>> => {
      const chunks = this.read(tenant, link, range);
      await chunks.next();
      return chunks;
    };
    return { size: link.size, etag: link.fileId, open };
  }

  /** Its first chunk is empty, and comes once the source has answered. So a failure is known before anything is sent on. */
  private async *read(tenant: TenantId, link: Link, range?: ByteRange): AsyncGenerator<Buffer> {
    const source = await this.sources.find(tenant, link.sourceId);
    if (!source) throw new NotFound('The source of this file has been deleted');
    const file = await (await this.readers.of(source)).read(link.key, { range });
    if (!file) throw await this.changed(source, link, 404);
    try {
      if (!isSame(file, link)) throw await this.changed(source, link, 502);
      yield Buffer.alloc(0);
      if (range) yield* exactly(Math.min(range.end + 1, link.size) - range.start, file.body);
      // A file that is sent compressed is larger than its listing says.
      else if (!link.fileHash) yield* atMost(Math.max(link.size, smallFileBytes), file.body);
      else yield* this.verified(source, link, file.body);
    } finally {
      file.close();
    }
  }

  /** Only the bytes that passed the gates are given. The last chunk is held back, so other bytes never look whole. */
  private async *verified(source: Source, link: Link, body: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
    const hash = createHash('sha256');
    let size = 0;
    let held: Buffer | undefined;
    for await (const chunk of body) {
      hash.update(chunk);
      size += chunk.length;
      if (size > link.size) break;
      if (held) yield held;
      held = chunk;
    }
    if (hash.digest('hex') !== link.fileHash) throw await this.changed(source, link, 502);
    if (held) yield held;
  }

  private async changed(source: Source, { key, fileId }: Link, status: 404 | 502): Promise<OriginalChanged> {
    await requester.regardless(() =>
      this.database.transaction((tx) => this.sourceFiles.startCheck(tx, source, key, { differingFileId: fileId })),
    );
    const message =
      status === 404
        ? 'The file is no longer in its source'
        : 'The file has changed in its source, and is being fetched again';
    return new OriginalChanged(message, status);
  }
}

/** Until it has been read once, whatever the source has under its name is the file. */
function isSame({ tag, size }: OpenFile, link: Link): boolean {
  return !link.fileHash || ((tag ?? link.tag) === link.tag && (size ?? link.size) === link.size);
}

async function* exactly(length: number, chunks: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
  let size = 0;
  for await (const chunk of chunks) {
    size += chunk.length;
    yield chunk;
  }
  if (size < length) throw new SourceDown('The source sent less than the range that was asked for');
}
