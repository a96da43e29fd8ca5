import type { FastifyRequest } from 'fastify';
import { Injectable } from '@nestjs/common';
import { assertReleased, AssetRecords, Assets, StoredFiles, type AssetRecord } from '#assets';
import { Ledger, storageOf } from '#billing';
import { Outbox, submitterOf } from '#jobs';
import { BadInput, Conflict, Database, pollUntil, Relayed, Unavailable, warn } from '#platform';
import type { Caller } from '#tenants';
import { claimedType } from '../claimed-type.js';
import { MultipartReader, type ReceivedPart } from '../multipart-reader.js';
import { forcedConfig } from '../presets/preset-rules.js';
import { ReplacementRepository } from './replacement.repository.js';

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
    private readonly repository: ReplacementRepository,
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
      const ignored = (names ?? []).filter((name) => name !== 'originalName' && name in (fields ?? {}));
      const warnings = ignored.map((name) => `${name}: is not changed by a new file, and was ignored`);
      warn(request, warnings);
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
  ): Promise<string> {
    const { tenant, userId, keyId, isToken, preset } = caller;
    return this.database.transaction(async (tx) => {
      await this.ledger.assertRoom(tx, caller, storageOf(file.size));
      const changes = {
        fileId: file.fileId,
        fileHash: file.fileHash,
        size: file.size,
        originalName,
        mimeType: claimedType(declaredType, name),
        requiresSignature: preset?.requiresSignature || undefined,
      };
      const config = isToken ? forcedConfig(preset) : {};
      const replacementId = await this.repository.insert(tx, tenant, { assetId, userId, keyId, config, changes });
      const rank = await this.outbox.rankAsLatest(tx, tenant, submitterOf(caller));
      await this.outbox.add(tx, tenant, { name: 'asset.replace', payload: { assetId, replacementId }, rank });
      return replacementId;
    });
  }

  /** One that takes too long, or whose sender has gone, is called off, so that a file is never replaced after its sender was told that it was not. */
  private async awaitJob({ tenant }: Caller, id: string): Promise<void> {
    let outcome;
    try {
      await pollUntil(waitSeconds, async () => ((await this.repository.waiting(tenant, id)) ? undefined : true));
    } finally {
      outcome = await this.repository.remove(tenant, id);
    }
    if (outcome?.status === 'done') return;
    const { status = 503, error = `It could not be checked in ${waitSeconds} s` } = outcome?.failure ?? {};
    const message = `The file was not replaced. ${error}`;
    throw status === 503 ? new Unavailable(message) : new Relayed(status, message);
  }
}
