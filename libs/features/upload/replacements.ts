import type { FastifyRequest } from 'fastify';
import { Injectable } from '@nestjs/common';
import { assertReleased, AssetRecords, Assets, StoredFiles, type AssetRecord } from '#assets';
import { Ledger, storageOf } from '#billing';
import { JobStatuses, Outbox, submitterOf } from '#jobs';
import { BadInput, Conflict, Database, pollUntil, Relayed, Unavailable, warn } from '#platform';
import type { Caller } from '#tenants';
import { claimedType } from './claimed-type.js';
import { MultipartReader, type ReceivedPart } from './multipart-reader.js';
import { forcedConfig } from './presets/preset-rules.js';

/** For a large file's scan, and for a pool that is at zero to wake. */
const waitSeconds = 300;

/** `PUT /v1/assets/{id}/file`. The request stores the bytes, and waits for a job to check them and put them in place. */
@Injectable()
export class Replacements {
  constructor(
    private readonly database: Database,
    private readonly assets: Assets,
    private readonly records: AssetRecords,
    private readonly files: StoredFiles,
    private readonly multipart: MultipartReader,
    private readonly statuses: JobStatuses,
    private readonly ledger: Ledger,
    private readonly outbox: Outbox,
  ) {}

  async replace(caller: Caller, id: string, request: FastifyRequest): Promise<AssetRecord> {
    const { tenant } = caller;
    const fileId = await this.files.reserve(tenant);
    try {
      const { source, status } = assertReleased(await this.assets.find(tenant, id));
      if (source && status !== 'failed') throw new Conflict('The first file of this asset is still being fetched');
      const { fields, names, incoming } = request.isMultipart()
        ? await this.multipart.read(caller, request, fileId)
        : {};
      if (!incoming) throw new BadInput('Send the new file in a multipart part named "file"');
      warn(
        request,
        (names ?? [])
          .filter((name) => name !== 'originalName' && name in (fields ?? {}))
          .map((name) => `${name}: is not changed by a new file, and was ignored`),
      );
      await this.awaitJob(caller, await this.submit(caller, id, incoming, fields?.originalName));
      return this.records.of(await this.assets.get(tenant, id), caller);
    } finally {
      request.raw.unpipe().resume();
      // Does nothing once the asset has the file.
      await this.files.discard(tenant, fileId);
    }
  }

  private submit(
    caller: Caller,
    assetId: string,
    { file, name, declaredType }: ReceivedPart,
    originalName?: string,
  ): Promise<number> {
    const { tenant, userId, keyId, isToken, preset } = caller;
    return this.database.transaction(async (tx) => {
      await this.ledger.assertRoom(tx, caller, storageOf(file.size));
      const taskId = await this.statuses.create(tx, tenant, 'replacement', assetId, { assetId });
      const candidate = {
        fileId: file.fileId,
        fileHash: file.fileHash,
        size: file.size,
        originalName,
        mimeType: claimedType(declaredType, name),
        requiresSignature: preset?.requiresSignature || undefined,
      };
      const config = isToken ? forcedConfig(preset) : {};
      await this.outbox.add(tx, tenant, {
        queue: 'ingest',
        name: 'asset.replace',
        payload: { assetId, taskId, by: { userId, keyId }, candidate, config, passed: {} },
        rank: await this.outbox.rankAsLatest(tx, tenant, submitterOf(caller)),
      });
      return taskId;
    });
  }

  /** One that takes too long, or whose sender has gone, is called off, so that a file is never replaced after its sender was told that it was not. */
  private async awaitJob({ tenant }: Caller, taskId: number): Promise<void> {
    await pollUntil(
      waitSeconds,
      async () => /completed|failed/.exec((await this.statuses.find(tenant, taskId))?.status ?? 'failed') ?? undefined,
    ).finally(() => this.statuses.mark(this.database, tenant, taskId, 'failed', { status: 503 }));
    const task = await this.statuses.find(tenant, taskId);
    if (task?.status === 'completed') return;
    const { status = 503, error = `It could not be checked in ${waitSeconds} s` } = (task?.result ?? {}) as {
      status?: number;
      error?: string;
    };
    const message = `The file was not replaced. ${error}`;
    throw status === 503 ? new Unavailable(message) : new Relayed(status, message);
  }
}
