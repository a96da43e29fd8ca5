import { Readable } from 'node:stream';
import { Injectable } from '@nestjs/common';
import { Assets, StoredFiles } from '#assets';
import { ObjectLinks } from '#object-links';
import { codeOf, Database, Forbidden, log, Settings } from '#platform';
import type { Caller } from '#tenancy';
import { AssetCreator, type UploadResult, type IncomingFile } from '../asset-creator.js';
import { claimedType } from '../claimed-type.js';
import { FileReceiver, fileTooLarge } from '../file-receiver.js';
import { limitsOf, maxBytesUnder, ofAllowedType } from '../presets.js';
import type { Submission } from '../schemas.js';
import { isTusKey, readKey } from './keys.js';
import { payloadMissing, StagedUploads } from './staged-uploads.js';

/** Makes an asset of a direct upload. The bytes move to a key that no client can write: here if they are few, else in a job. */
@Injectable()
export class Registration {
  constructor(
    private readonly settings: Settings,
    private readonly database: Database,
    private readonly links: ObjectLinks,
    private readonly assets: Assets,
    private readonly files: StoredFiles,
    private readonly staged: StagedUploads,
    private readonly receiver: FileReceiver,
    private readonly creator: AssetCreator,
  ) {}

  async register(caller: Caller, submission: Submission, s3Key: string): Promise<UploadResult> {
    const { tenant, confinedTo, preset } = caller;
    const key = readKey(s3Key, caller, this.links.pathPrefixes);
    const upload = key ? await this.staged.find(tenant, key) : undefined;
    const isAnothers = caller.isToken && upload?.userId !== confinedTo;
    if (!key || isAnothers || (isTusKey(key) && !(upload && upload.received === upload.size)))
      throw new Forbidden('This s3Key is not one of your uploads');

    const { size, version, type, ...contents } = await this.staged.contents(tenant, key);
    const maxBytes = maxBytesUnder(preset, contents.maxBytes);
    if (size > maxBytes) throw fileTooLarge(maxBytes);
    const incoming: Omit<IncomingFile, 'file'> = {
      via: isTusKey(key) ? 'tus' : 'presigned',
      name: upload?.name ?? key.slice(key.lastIndexOf('/') + 1),
      declaredType: upload?.mimeType ?? type,
    };
    const read = (): AsyncIterable<Buffer> =>
      ofAllowedType(contents.read(), preset?.types, claimedType(incoming.declaredType, incoming.name));
    if (size > this.settings.hashInRequestBytes) {
      // So that the request can say so. The job checks again what it keeps.
      if (preset?.types) await Readable.from(read()).take(1).toArray();
      return this.create(caller, submission, key, {
        ...incoming,
        file: { source: { key, version, limits: limitsOf(caller) }, size },
      });
    }

    const fileId = await this.files.reserve(tenant);
    try {
      const file = await this.receiver.receive(tenant, fileId, read(), maxBytes);
      const result = await this.create(caller, submission, key, { ...incoming, file });
      await this.staged
        .clear(key)
        .catch((error: unknown) => log.warn({ err: error }, 'a registered upload is left for the sweep'));
      return result;
    } catch (error) {
      // Another registration of the key has just moved it.
      throw codeOf(error) === 'NoSuchKey' ? payloadMissing() : error;
    } finally {
      await this.files.discard(tenant, fileId);
    }
  }

  private create(caller: Caller, submission: Submission, key: string, incoming: IncomingFile): Promise<UploadResult> {
    const { tenant } = caller;
    return this.database.transaction(async (tx) => {
      const assetId = await this.staged.lock(tx, tenant, key);
      const asset = assetId ? await this.assets.lock(tx, tenant, assetId) : undefined;
      // It is being moved already, so this is a repeat of the call that registered it.
      if (asset?.source && asset.status !== 'failed') return this.creator.answer(201, asset.id);
      const result = await this.creator.create(
        tx,
        caller,
        submission,
        incoming,
        asset?.status === 'pending_upload' ? asset : undefined,
      );
      await this.staged.assign(tx, tenant, key, 'source' in incoming.file ? result.body.id : null);
      return result;
    });
  }
}
