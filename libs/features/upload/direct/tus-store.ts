import { randomUUID } from 'node:crypto';
import type { Readable } from 'node:stream';
import { DataStore, ERRORS, Upload } from '@tus/server';
import { fileNameSchema } from '#assets';
import { BadInput, sql, type Database, type ObjectStore, type TenantId } from '#platform';
import { tusKey } from './keys.js';
import type { StagedUploads } from './staged-uploads.js';

const partBytes = 8 * 1024 ** 2;

/** The library's errors are plain objects, which it turns into responses. */
const refuse = (error: { status_code: number; body: string }): Error => Object.assign(new Error(error.body), error);

/**
 * One tenant's resumable uploads: an object for each piece, and the offset in PostgreSQL. Replicas need no lock between
 * them. Each request names itself the writer, and a piece counts only if its sender still is.
 */
export class TusStore extends DataStore {
  static readonly extensions = [
    'creation',
    'creation-with-upload',
    'creation-defer-length',
    'termination',
    'expiration',
  ];
  override extensions = TusStore.extensions;

  constructor(
    private readonly tenant: TenantId,
    private readonly userId: string,
    private readonly database: Database,
    private readonly objects: ObjectStore,
    private readonly staged: StagedUploads,
  ) {
    super();
  }

  override getExpiration(): number {
    return 86_400_000;
  }

  override async create(upload: Upload): Promise<Upload> {
    const { id, size, metadata } = upload;
    const { data: name } = fileNameSchema.safeParse(metadata?.name ?? metadata?.filename);
    if (!name) throw namelessUpload();
    if (size === 0) throw new BadInput('The file is empty');
    await this.staged.assertRoom(this.tenant, this.userId, size ?? 1);
    const mimeType = (metadata?.type ?? metadata?.filetype)?.replaceAll('\0', '');
    const staged = { key: tusKey(id), userId: this.userId, name, mimeType, size, metadata };
    await this.staged.create(this.database, this.tenant, staged);
    upload.creation_date = new Date().toISOString();
    return upload;
  }

  override async getUpload(id: string): Promise<Upload> {
    const row = await this.staged.find(this.tenant, tusKey(id));
    // Its bytes leave with its registration. A client that remembers it, as Uppy does, must begin anew.
    if (!row || row.registeredVersion) throw refuse(ERRORS.FILE_NOT_FOUND);
    // The library counts expiry from this date, and ours runs from the last activity.
    return new Upload({
      id,
      size: row.size ?? undefined,
      offset: row.received,
      metadata: row.metadata ?? undefined,
      creation_date: row.touchedAt.toISOString(),
    });
  }

  override async declareUploadLength(id: string, size: number): Promise<void> {
    await this.database.rows(
      sql`UPDATE staged_upload SET size = ${size} WHERE tenant_id = ${this.tenant} AND key = ${tusKey(id)}`,
    );
  }

  override async remove(id: string): Promise<void> {
    await this.getUpload(id);
    await this.staged.destroy(tusKey(id));
  }

  override async write(source: Readable, id: string, start: number): Promise<number> {
    const key = tusKey(id);
    const writer = randomUUID();
    const claimed = await this.database.row(sql`
      UPDATE staged_upload SET writer = ${writer} WHERE tenant_id = ${this.tenant} AND key = ${key} AND received = ${start} RETURNING key`);
    if (!claimed) throw refuse(ERRORS.INVALID_OFFSET);

    const chunks: Buffer[] = [];
    let stored = start;
    let received = start;
    const flush = async (): Promise<void> => {
      if (chunks.length === 0) return;
      await this.append(key, writer, stored, received, chunks.splice(0));
      stored = received;
    };
    try {
      for await (const chunk of source as AsyncIterable<Buffer>) {
        chunks.push(chunk);
        received += chunk.length;
        if (received - stored >= partBytes) await flush();
      }
    } finally {
      // What arrived before a connection broke need not be sent again.
      await flush();
    }
    return stored;
  }

  private async append(key: string, writer: string, start: number, end: number, chunks: Buffer[]): Promise<void> {
    const objectKey = `${key}/${start}-${writer}`;
    await this.staged.holdUpTo(key, writer, end);
    await this.objects.put(objectKey, chunks);
    const counted = await this.database.row(sql`
      WITH advanced AS (
        UPDATE staged_upload SET received = ${end}, touched_at = now()
        WHERE key = ${key} AND writer = ${writer} AND received = ${start} RETURNING key)
      INSERT INTO staged_part SELECT key, ${start}, ${objectKey} FROM advanced RETURNING key`);
    if (counted) return;
    await this.objects.remove([objectKey]);
    throw refuse(ERRORS.INVALID_OFFSET);
  }
}

export function namelessUpload(): BadInput {
  return new BadInput('Upload-Metadata must include name or filename, the name of the file');
}
