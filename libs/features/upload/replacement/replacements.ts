import type { FastifyRequest } from 'fastify';
import { Injectable } from '@nestjs/common';
import {
  assertReleased,
  AssetRecords,
  Assets,
  StoredFiles,
  Versions,
  type AssetRecord,
  type VersionList,
} from '#assets';
import { Ledger, storageOf } from '#billing';
import { Outbox, submitterOf } from '#jobs';
import {
  BadInput,
  Conflict,
  Database,
  pollUntil,
  Relayed,
  Settings,
  Unavailable,
  warn,
  type TenantId,
} from '#platform';
import type { Caller } from '#tenants';
import type { IncomingFile } from '../asset-creator.js';
import { claimedType } from '../claimed-type.js';
import { MultipartReader } from '../multipart-reader.js';
import { forcedConfig } from '../presets/preset-rules.js';
import { ReplacementRepository, type NewReplacement } from './replacement.repository.js';

type Wanted = Pick<NewReplacement, 'changes'> & Partial<Pick<NewReplacement, 'config' | 'terms'>>;

/** For a large file's scan, and for a pool that is at zero to wake. */
const checkSeconds = 300;

/** Requests for an asset to have another file. Each waits for a job to check the file and put it in place. */
@Injectable()
export class Replacements {
  constructor(
    private readonly settings: Settings,
    private readonly database: Database,
    private readonly assets: Assets,
    private readonly records: AssetRecords,
    private readonly files: StoredFiles,
    private readonly versions: Versions,
    private readonly multipart: MultipartReader,
    private readonly repository: ReplacementRepository,
    private readonly ledger: Ledger,
    private readonly outbox: Outbox,
  ) {}

  /** `PUT /v1/assets/{id}/file`. */
  async replace(caller: Caller, id: string, request: FastifyRequest): Promise<AssetRecord> {
    const { tenant } = caller;
    const fileId = await this.files.reserve(tenant);
    try {
      await this.assertReplaceable(tenant, id);
      const { fields, names, incoming } = request.isMultipart()
        ? await this.multipart.read(caller, request, fileId)
        : {};
      if (!incoming) throw new BadInput('Send the new file in a multipart part named "file"');
      const ignored = (names ?? []).filter((name) => name !== 'originalName' && name in (fields ?? {}));
      const warnings = ignored.map((name) => `${name}: is not changed by a new file, and was ignored`);
      warn(request, warnings);
      await this.put(caller, id, incoming, { changes: { originalName: fields?.originalName } });
      return this.records.of(await this.assets.get(tenant, id), caller);
    } finally {
      request.raw.unpipe().resume();
      // Does nothing once the asset has the file.
      await this.files.discard(tenant, fileId);
    }
  }

  async put(caller: Caller, id: string, { file, name, declaredType }: IncomingFile, wanted: Wanted): Promise<void> {
    const { size } = file;
    await this.database.transaction((tx) => this.ledger.assertRoom(tx, caller, storageOf(size)));
    const located = 'source' in file ? { source: file.source } : { fileId: file.fileId, fileHash: file.fileHash, size };
    const changes = { ...wanted.changes, ...located, mimeType: claimedType(declaredType, name) };
    await this.run(caller, id, { ...wanted, changes });
  }

  async versionsOf({ tenant }: Caller, id: string): Promise<VersionList> {
    await this.assets.get(tenant, id);
    return this.versions.list(tenant, id);
  }

  /** The earlier file becomes the next version, so the present one is kept in its turn. */
  async restore(caller: Caller, id: string, version: number): Promise<AssetRecord> {
    await this.assets.get(caller.tenant, id);
    const changes = await this.versions.get(caller.tenant, id, version);
    await this.run(caller, id, { changes, terms: { restores: version } });
    return this.records.of(await this.assets.get(caller.tenant, id), caller);
  }

  private async assertReplaceable(tenant: TenantId, id: string): Promise<void> {
    const { source, status } = assertReleased(await this.assets.find(tenant, id));
    if (source && status !== 'failed') throw new Conflict('The first file of this asset is still being fetched');
  }

  private async run(caller: Caller, assetId: string, { changes, config, terms = {} }: Wanted): Promise<void> {
    const { tenant, userId, keyId, isToken, preset } = caller;
    await this.assertReplaceable(tenant, assetId);
    const replacement = {
      assetId,
      userId,
      keyId,
      changes: { ...changes, ...(preset?.requiresSignature && { requiresSignature: true }) },
      config: { ...config, ...(isToken && forcedConfig(preset)) },
      terms,
    };
    const id = await this.database.transaction(async (tx) => {
      const rank = await this.outbox.rankAsLatest(tx, tenant, submitterOf(caller));
      return this.repository.submit(tx, tenant, replacement, rank);
    });
    await this.awaitJob(tenant, id, checkSeconds + (changes.source ? this.settings.maxIngestSeconds : 0));
  }

  /** One that takes too long, or whose sender has gone, is called off, so that a file is never replaced after its sender was told that it was not. */
  private async awaitJob(tenant: TenantId, id: string, seconds: number): Promise<void> {
    let outcome;
    try {
      await pollUntil(seconds, async () => ((await this.repository.waiting(tenant, id)) ? undefined : true));
    } finally {
      outcome = await this.repository.remove(tenant, id);
      // Does nothing if an asset or a version has the file.
      if (outcome?.fileId) await this.files.discard(tenant, outcome.fileId);
    }
    if (outcome?.status === 'done') return;
    const { status = 503, error = `It could not be checked in ${seconds} s` } = outcome?.failure ?? {};
    const message = `The file was not replaced. ${error}`;
    throw status === 503 ? new Unavailable(message) : new Relayed(status, message);
  }
}
