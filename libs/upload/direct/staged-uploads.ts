import { hash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Ledger, type Usage } from '#billing';
import { Outbox } from '#jobs';
import {
  BadInput,
  Database,
  insertion,
  ObjectStore,
  Settings,
  sql,
  type Session,
  type TenantId,
  type Transaction,
} from '#platform';
import { isTusKey } from './keys.js';

/** A row of `staged_upload`. The last three are of resumable uploads only. */
export interface StagedUpload {
  key: string;
  userId: string | null;
  /** The asset that is waiting for these bytes. */
  assetId: string | null;
  /** The asset that its last registration was answered with, and the version of the bytes then. */
  registeredAs: string | null;
  registeredVersion: string | null;
  name: string;
  mimeType: string | null;
  touchedAt: Date;
  size: number | null;
  received: number;
  metadata: Record<string, string | null> | null;
}

export interface Contents {
  size: number;
  maxBytes: number;
  /** Changes if the bytes do. */
  version: string;
  type?: string;
  read: () => AsyncIterable<Buffer>;
}

export class PayloadMissing extends BadInput {
  constructor() {
    super('Upload payload missing in storage');
  }
}

const storageOf = (bytes: number): Usage => ({ type: 'storage_upload', quantity: bytes / 1024 ** 3 });

/** A key holds a user's id and a file's name. */
const holdOf = (key: string): string => `staged/${hash('sha256', key)}`;

const meteredBytes = 8 * 1024 ** 2;

/** Bytes that a client writes to the store, or sends in pieces, until they are registered. Their price is held meanwhile. */
@Injectable()
export class StagedUploads {
  constructor(
    private readonly settings: Settings,
    private readonly database: Database,
    private readonly objects: ObjectStore,
    private readonly outbox: Outbox,
    private readonly ledger: Ledger,
  ) {}

  async create(
    session: Session,
    tenant: TenantId,
    upload: Pick<StagedUpload, 'key' | 'name'> & Partial<StagedUpload>,
  ): Promise<void> {
    await session.rows(sql`INSERT INTO staged_upload ${insertion({ ...upload, tenantId: tenant })}`);
  }

  /** Refuses at once what would pass a limit. A size that is only declared holds nothing, or it could use up a tenant's cap. */
  async assertRoom(tenant: TenantId, userId: string, bytes: number): Promise<void> {
    await this.database.transaction((tx) => this.ledger.assertRoom(tx, { tenant, userId }, storageOf(bytes)));
  }

  find(tenant: TenantId, key: string): Promise<StagedUpload | undefined> {
    return this.database.row(sql`SELECT * FROM staged_upload WHERE tenant_id = ${tenant} AND key = ${key}`);
  }

  /** Holds the price of this many bytes for an upload, in place of what it held. Past a limit it throws. */
  hold(key: string, bytes: number): Promise<void> {
    return this.database.transaction(async (tx) => {
      const owner = await tx.row<{ tenant: TenantId; userId: string }>(sql`
        SELECT tenant_id AS tenant, coalesce(user_id, 'system') AS user_id FROM staged_upload WHERE key = ${key} FOR UPDATE`);
      if (owner) await this.ledger.hold(tx, owner, { name: holdOf(key) }, storageOf(bytes));
    });
  }

  /** Stores the body of a presigned PUT. An earlier body stays, and counts, until this one is whole. */
  async write(key: string, body: AsyncIterable<Buffer>): Promise<void> {
    const earlier = (await this.objects.stat(key))?.size ?? 0;
    const hold = (bytes: number): Promise<void> => this.hold(key, bytes);
    let received = 0;
    async function* metered(): AsyncIterable<Buffer> {
      let held = 0;
      for await (const chunk of body) {
        received += chunk.length;
        if (received - held >= meteredBytes) await hold(earlier + (held = received));
        yield chunk;
      }
      await hold(earlier + received);
    }
    // A smaller hold that cannot be written leaves the larger one, which ends with the upload.
    await this.objects.write(key, metered()).catch(async (error: unknown) => {
      await Promise.allSettled([hold(earlier)]);
      throw error;
    });
    if (earlier > 0) await Promise.allSettled([hold(received)]);
  }

  /** For a registration, which charges what was held. It reads the row, and holds back another registration of the key. */
  async lock(tx: Transaction, tenant: TenantId, key: string): Promise<StagedUpload | undefined> {
    const upload = await tx.row<StagedUpload>(
      sql`UPDATE staged_upload SET touched_at = now() WHERE tenant_id = ${tenant} AND key = ${key} RETURNING *`,
    );
    await this.ledger.release(tx, holdOf(key), 'storage_upload');
    return upload;
  }

  /** Unless the bytes are moved already, the asset waits for them. */
  async markRegistered(
    tx: Transaction,
    tenant: TenantId,
    key: string,
    { assetId, version, isMoved }: { assetId: string; version: string; isMoved: boolean },
  ): Promise<void> {
    await tx.rows(sql`
      UPDATE staged_upload SET asset_id = ${isMoved ? null : assetId}, registered_as = ${assetId}, registered_version = ${version}
      WHERE tenant_id = ${tenant} AND key = ${key}`);
  }

  /** The caller has checked that the key is the tenant's. */
  async contents(tenant: TenantId, key: string): Promise<Contents> {
    const { objects, settings } = this;
    if (!isTusKey(key)) {
      const found = await objects.stat(key);
      if (!found) throw new PayloadMissing();
      return {
        size: found.size,
        maxBytes: settings.maxUploadBytes,
        version: found.etag,
        type: found.contentType,
        read: () => objects.chunks(key),
      };
    }
    const upload = await this.find(tenant, key);
    const parts = await this.database.rows<{ objectKey: string }>(
      sql`SELECT object_key FROM staged_part WHERE key = ${key} ORDER BY start`,
    );
    if (!upload || parts.length === 0) throw new PayloadMissing();
    const read = async function* (): AsyncIterable<Buffer> {
      for (const { objectKey } of parts) yield* objects.chunks(objectKey);
    };
    return { size: upload.received, maxBytes: settings.maxResumableBytes, version: 'finished', read };
  }

  /** Removes the bytes. The row stays for the sweep, since a presigned URL can write them again. */
  async clear(key: string): Promise<void> {
    await this.database.rows(sql`DELETE FROM staged_part WHERE key = ${key}`);
    if (key.endsWith('/')) await this.objects.removeUnder(key);
    else await (isTusKey(key) ? this.objects.removeUnder(`${key}/`) : this.objects.remove([key]));
  }

  async clearLater(tx: Transaction, tenant: TenantId, key: string): Promise<void> {
    await tx.rows(sql`UPDATE staged_upload SET asset_id = NULL WHERE tenant_id = ${tenant} AND key = ${key}`);
    await this.outbox.add(tx, tenant, { queue: 'housekeeping', name: 'upload.clear', payload: { key } });
  }

  async destroy(key: string): Promise<void> {
    await this.clear(key);
    if (!isTusKey(key)) await this.objects.abandonWrite(key);
    await this.ledger.release(this.database, holdOf(key), 'storage_upload');
    await this.database.rows(sql`DELETE FROM staged_upload WHERE key = ${key}`);
  }

  /** As `destroy`, while a presigned URL may still write. The sweep is left a row that names only the key's folder. */
  async erase(key: string): Promise<void> {
    if (isTusKey(key)) return this.destroy(key);
    await this.clear(key);
    await this.database.rows(sql`
      UPDATE staged_upload SET key = ${key.slice(0, key.lastIndexOf('/') + 1)}, user_id = NULL, asset_id = NULL, registered_as = NULL, registered_version = NULL, name = '', mime_type = NULL WHERE key = ${key}`);
  }

  /** Clears uploads whose asset was deleted, and destroys those left alone for a day that no asset is waiting for. */
  async sweep(): Promise<void> {
    const orphaned = await this.database.rows<{ key: string }>(sql`
      UPDATE staged_upload SET asset_id = NULL WHERE asset_id IS NOT NULL AND NOT EXISTS (SELECT FROM asset WHERE id = asset_id) RETURNING key`);
    for (const { key } of orphaned) await this.clear(key);
    const idle = await this.database.rows<{ key: string }>(sql`
      SELECT key FROM staged_upload WHERE touched_at < now() - interval '24 hours'
        AND NOT EXISTS (SELECT FROM asset WHERE id = asset_id AND status IN ('pending_upload', 'queued', 'active')) LIMIT 5000`);
    for (const { key } of idle) await this.destroy(key);
  }
}
