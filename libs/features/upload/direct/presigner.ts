import { Injectable } from '@nestjs/common';
import { Assets, ingestConfigSchema, StoredFiles } from '#assets';
import { isLimited } from '#billing';
import { Database, ObjectLinks, Settings, type Transaction } from '#platform';
import { Tenants, type Caller } from '#tenants';
import { claimedType } from '../claimed-type.js';
import { IdempotentAnswers, keyed } from '../idempotency.js';
import type { DirectUpload, Presigned, SignedUpload } from '../schemas.js';
import { newKey } from './keys.js';
import { StagedUploads } from './staged-uploads.js';

const validSeconds = 3600;

/** Lets a client write a file with no credential, and register it afterwards. */
@Injectable()
export class Presigner {
  constructor(
    private readonly settings: Settings,
    private readonly tenants: Tenants,
    private readonly database: Database,
    private readonly links: ObjectLinks,
    private readonly assets: Assets,
    private readonly files: StoredFiles,
    private readonly staged: StagedUploads,
    private readonly answers: IdempotentAnswers,
  ) {}

  async presign(caller: Caller, { filename: name, contentType }: DirectUpload): Promise<Presigned> {
    const key = newKey(caller, name);
    await this.staged.create(this.database, caller.tenant, { key, userId: caller.userId, name, mimeType: contentType });
    const url = await this.linkFor(caller, key, contentType);
    return { method: 'PUT', url, headers: { 'Content-Type': contentType }, key };
  }

  /** Also makes the asset, so that its id is known before its bytes. */
  async sign(caller: Caller, file: DirectUpload, idempotencyKey?: string): Promise<SignedUpload> {
    const key = newKey(caller, file.filename);
    const uploadUrl = await this.linkFor(caller, key, file.contentType);
    return this.database.transaction((tx) =>
      this.answers.once<SignedUpload>(tx, keyed(caller, idempotencyKey, ['sign', file]), async () => {
        const assetId = await this.createPending(tx, caller, key, file);
        return { uploadUrl, assetId, key, method: 'PUT' };
      }),
    );
  }

  private async createPending(
    tx: Transaction,
    { tenant, userId, keyId }: Caller,
    key: string,
    { filename: name, contentType, requiresSignature }: DirectUpload,
  ): Promise<string> {
    const fileId = await this.files.placeholder(tx, tenant);
    const file = { fileId, originalName: name, mimeType: claimedType(contentType, name) };
    const terms = { requiresSignature, config: ingestConfigSchema.parse({}) };
    const { id } = await this.assets.insert(tx, tenant, { userId, keyId, ...file, ...terms, status: 'pending_upload' });
    await this.staged.create(tx, tenant, { key, userId, name, mimeType: contentType, assetId: id });
    return id;
  }

  /** A size sends the upload through the API, which alone can hold a token to its tenant's limits while the bytes come. */
  private async linkFor(
    { tenant, isToken, preset, allowedOrigins }: Caller,
    key: string,
    type: string,
  ): Promise<string> {
    const plan = isToken && (await this.tenants.find(tenant));
    const maxBytes = preset?.maxBytes ?? (plan && isLimited(plan) ? this.settings.maxUploadBytes : undefined);
    return this.links.upload(key, validSeconds, { type, maxBytes, origins: allowedOrigins });
  }
}
