import { hash, randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { assetExists } from '#assets';
import { Ledger, storageOf, type Payer } from '#billing';
import { Outbox } from '#jobs';
import {
  assertNoBackup,
  BadInput,
  Database,
  endUserParty,
  insertion,
  ObjectStore,
  Settings,
  sql,
  visitorOf,
  type Party,
  type Session,
  type Sql,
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

/** A key holds a user's id and a file's name. */
const holdOf = (key: string): string => `staged/${hash('sha256', key)}`;

const payer = sql`tenant_id AS tenant, coalesce(user_id, 'system') AS user_id`;

const meteredBytes = 8 * 1024 ** 2;

/** Reports how many bytes have come, now and then and at the end. */
async function* metered(body: AsyncIterable<Buffer>, report: (bytes: number) => Promise<void>): AsyncIterable<Buffer> {
  let received = 0;
  let reported = 0;
  for await (const chunk of body) {
    received += chunk.length;
    if (received - reported >= meteredBytes) {
      await report(received);
      reported = received;
    }
    yield chunk;
  }
  await report(received);
}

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

  /** Whose turn it is when a presigned PUT, which has no credential, is read: its end user's, or failing one, its sender's. */
  async partyOf(key: string, visitor: Party): Promise<Party> {
    const owner = await this.database.row<Payer>(sql`SELECT ${payer} FROM staged_upload WHERE key = ${key}`);
    if (!owner) return visitor;
    return owner.userId === 'system'
      ? visitorOf(owner.tenant, visitor)
      : endUserParty(owner.tenant, owner.userId, true);
  }

  /** Holds the price of a resumable upload's bytes up to `end`, unless another writer has taken over. Past a limit it throws. */
  holdUpTo(key: string, writer: string, end: number): Promise<void> {
    return this.asOwner(sql`key = ${key} AND writer = ${writer}`, (tx, owner) =>
      this.ledger.hold(tx, owner, { name: holdOf(key) }, storageOf(end)),
    );
  }

  /** Stores the body of a presigned PUT. Several may come at once, so each has a hold of its own until it is stored. */
  async write(key: string, body: AsyncIterable<Buffer>): Promise<void> {
    const name = `staged/${randomUUID()}`;
    const hold = (bytes: number): Promise<void> =>
      this.asOwner(sql`key = ${key}`, (tx, owner) => this.ledger.hold(tx, owner, { name }, storageOf(bytes)));
    await this.objects.write(key, metered(body, hold)).catch(async (error: unknown) => {
      await this.ledger.release(this.database, name, 'storage_upload');
      throw error;
    });
    await this.asOwner(sql`key = ${key}`, async (tx, owner) => {
      const { size = 0 } = (await this.objects.stat(key)) ?? {};
      await this.ledger.release(tx, name, 'storage_upload');
      await this.ledger.hold(tx, owner, { name: holdOf(key) }, storageOf(size));
    });
  }

  /** For a registration, which charges what was held or holds it again. It reads the row, and holds back another registration of the key. */
  async lock(tx: Transaction, tenant: TenantId, key: string): Promise<StagedUpload | undefined> {
    const upload = await tx.row<StagedUpload>(
      sql`UPDATE staged_upload SET touched_at = now() WHERE tenant_id = ${tenant} AND key = ${key} RETURNING *`,
    );
    await this.ledger.release(tx, holdOf(key), 'storage_upload');
    return upload;
  }

  /** Unless the bytes are moved already, the asset waits for them, and their price stays held. */
  async markRegistered(
    tx: Transaction,
    tenant: TenantId,
    key: string,
    { assetId, version, isMoved, size }: { assetId: string; version: string; isMoved: boolean; size: number },
  ): Promise<void> {
    const owner = await tx.row<Payer>(sql`
      UPDATE staged_upload SET asset_id = ${isMoved ? null : assetId}, registered_as = ${assetId}, registered_version = ${version}
      WHERE tenant_id = ${tenant} AND key = ${key} RETURNING ${payer}`);
    if (owner && !isMoved) await this.ledger.hold(tx, owner, { name: holdOf(key) }, storageOf(size));
  }

  /** The caller has checked that the key is the tenant's. */
  async contents(tenant: TenantId, key: string): Promise<Contents> {
    const { objects, settings } = this;
    if (!isTusKey(key)) {
      const found = await objects.stat(key);
      if (!found) throw new PayloadMissing();
      const { size, etag: version, contentType: type } = found;
      return { size, maxBytes: settings.maxUploadBytes, version, type, read: () => objects.chunks(key) };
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
    await this.ledger.release(this.database, holdOf(key), 'storage_upload');
    await this.database.rows(sql`DELETE FROM staged_part WHERE key = ${key}`);
    if (key.endsWith('/')) await this.objects.removeUnder(key);
    else await (isTusKey(key) ? this.objects.removeUnder(`${key}/`) : this.objects.remove([key]));
  }

  async clearLater(tx: Transaction, tenant: TenantId, key: string): Promise<void> {
    await tx.rows(sql`UPDATE staged_upload SET asset_id = NULL WHERE tenant_id = ${tenant} AND key = ${key}`);
    await this.ledger.release(tx, holdOf(key), 'storage_upload');
    await this.outbox.add(tx, tenant, { name: 'upload.clear', payload: { key } });
  }

  async destroy(key: string): Promise<void> {
    await this.clear(key);
    if (!isTusKey(key)) await this.objects.abandonWrite(key);
    await this.database.rows(sql`DELETE FROM staged_upload WHERE key = ${key}`);
  }

  /** Those of a tenant that pass the test, such as one end user's. */
  async eraseAll(tenant: TenantId, which: Sql): Promise<void> {
    await assertNoBackup(this.database);
    const keys = await this.database.column<string>(sql`
      SELECT key FROM staged_upload WHERE tenant_id = ${tenant} AND ${which}`);
    for (const key of keys) await this.erase(key);
  }

  /** As `destroy`, while a presigned URL may still write. The sweep is left a row that names only the key's folder. */
  private async erase(key: string): Promise<void> {
    if (isTusKey(key)) return this.destroy(key);
    await this.clear(key);
    await this.database.rows(sql`
      UPDATE staged_upload SET key = ${key.slice(0, key.lastIndexOf('/') + 1)}, user_id = NULL, asset_id = NULL, registered_as = NULL, registered_version = NULL, name = '', mime_type = NULL WHERE key = ${key}`);
  }

  /** Clears uploads whose asset was deleted, and destroys those left alone for a day that no asset is waiting for. */
  async sweep(): Promise<void> {
    const orphaned = await this.database.column<string>(sql`
      UPDATE staged_upload SET asset_id = NULL WHERE asset_id IS NOT NULL AND NOT ${assetExists(sql`asset_id`)} RETURNING key`);
    for (const key of orphaned) await this.clear(key);
    const idle = await this.database.column<string>(sql`
      SELECT key FROM staged_upload WHERE touched_at < now() - interval '24 hours'
        AND NOT ${assetExists(sql`asset_id`, sql`status IN ('pending_upload', 'queued', 'active')`)} LIMIT 5000`);
    for (const key of idle) await this.destroy(key);
  }

  /** Locks an upload's row for the work. Does nothing if there is no such row. */
  private asOwner(where: Sql, work: (tx: Transaction, owner: Payer) => Promise<void>): Promise<void> {
    return this.database.transaction(async (tx) => {
      const owner = await tx.row<Payer>(sql`SELECT ${payer} FROM staged_upload WHERE ${where} FOR UPDATE`);
      if (owner) await work(tx, owner);
    });
  }
}
