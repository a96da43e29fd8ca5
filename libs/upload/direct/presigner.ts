import { Injectable } from '@nestjs/common';
import { Assets, ingestConfigSchema, StoredFiles } from '#assets';
import { ObjectLinks } from '#object-links';
import { Database } from '#platform';
import type { Caller } from '#tenancy';
import { claimedType } from '../claimed-type.js';
import type { DirectUpload, Presigned, SignedUpload } from '../schemas.js';
import { newKey } from './keys.js';
import { StagedUploads } from './staged-uploads.js';

const validSeconds = 3600;

/** Lets a client write a file with no credential, and register it afterwards. */
@Injectable()
export class Presigner {
  constructor(
    private readonly database: Database,
    private readonly links: ObjectLinks,
    private readonly assets: Assets,
    private readonly files: StoredFiles,
    private readonly staged: StagedUploads,
  ) {}

  async presign(caller: Caller, { filename: name, contentType }: DirectUpload): Promise<Presigned> {
    const key = newKey(caller, name);
    await this.staged.create(this.database, caller.tenant, { key, userId: caller.userId, name, mimeType: contentType });
    return {
      method: 'PUT',
      url: await this.linkFor(caller, key, contentType),
      headers: { 'Content-Type': contentType },
      key,
    };
  }

  /** Also makes the asset, so that its id is known before its bytes. */
  async sign(caller: Caller, { filename: name, contentType, requiresSignature }: DirectUpload): Promise<SignedUpload> {
    const { tenant, userId, keyId } = caller;
    const key = newKey(caller, name);
    const assetId = await this.database.transaction(async (tx) => {
      const { id } = await this.assets.insert(tx, tenant, {
        userId,
        keyId,
        fileId: await this.files.placeholder(tx, tenant),
        originalName: name,
        mimeType: claimedType(contentType, name),
        status: 'pending_upload',
        requiresSignature,
        config: ingestConfigSchema.parse({}),
      });
      await this.staged.create(tx, tenant, { key, userId, name, mimeType: contentType, assetId: id });
      return id;
    });
    return { uploadUrl: await this.linkFor(caller, key, contentType), assetId, key, method: 'PUT' };
  }

  private linkFor({ preset, allowedOrigins }: Caller, key: string, type: string): Promise<string> {
    return this.links.upload(key, validSeconds, { type, maxBytes: preset?.maxBytes, origins: allowedOrigins });
  }
}
