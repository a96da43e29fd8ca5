import { Readable } from 'node:stream';
import { Injectable } from '@nestjs/common';
import { BadInput, Conflict, Database, fileTooLarge, ObjectStore, Settings } from '#platform';
import type { Caller } from '#tenants';
import { tusKey } from './keys.js';
import { StagedUploads } from './staged-uploads.js';
import { TusStore } from './tus-store.js';

export interface Chunk {
  /** Of the whole upload: 32 hex digits that no other sender can come by. */
  id: string;
  name: string;
  start: number;
  size: number;
  /** Of the whole file. A sender may not know it before its last chunk. */
  total?: number;
  read: () => AsyncIterable<Buffer>;
}

/** A file that comes in pieces, each in a request of its own. It is stored and registered as a resumable upload is. */
@Injectable()
export class ChunkedUploads {
  constructor(
    private readonly settings: Settings,
    private readonly database: Database,
    private readonly objects: ObjectStore,
    private readonly staged: StagedUploads,
  ) {}

  /** Gives the upload's `s3Key` once it is whole. Chunks come in order, and one that comes again is ignored. */
  async append({ tenant, userId }: Caller, { id, name, start, size, total, read }: Chunk): Promise<string | undefined> {
    const key = tusKey(id);
    const end = start + size;
    const { maxResumableBytes } = this.settings;
    if (Math.max(end, total ?? 0) > maxResumableBytes) throw fileTooLarge(maxResumableBytes);
    const upload = await this.staged.find(tenant, key);
    const received = upload?.received ?? 0;
    if (start !== received && end > received)
      throw new BadInput(`Send the chunks in order. This one begins at byte ${start}, and ${received} have come`);
    await this.staged.assertRoom(tenant, userId, (total ?? end) - received);
    if (!upload) await this.staged.create(this.database, tenant, { key, userId, name });

    const store = new TusStore(tenant, userId, this.database, this.objects, this.staged);
    if (end > received)
      await store.write(Readable.from(read()), id, start).catch((error: unknown) => {
        throw error instanceof Error && 'status_code' in error
          ? new Conflict('This chunk is being sent twice at once')
          : error;
      });
    if (Math.max(end, received) !== total) return undefined;
    await store.declareUploadLength(id, total);
    return key;
  }
}
