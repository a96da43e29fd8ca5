import { Readable } from 'node:stream';
import { Injectable } from '@nestjs/common';
import { Assets, Erasure, StoredFiles, type Asset } from '#assets';
import {
  codeOf,
  Database,
  fileTooLarge,
  Forbidden,
  log,
  ObjectLinks,
  Settings,
  type Session,
  type TenantId,
  type Transaction,
} from '#platform';
import type { Caller } from '#tenants';
import { AssetCreator, type IncomingFile, type UploadResult } from '../asset-creator.js';
import { claimedType } from '../claimed-type.js';
import { FileReceiver } from '../file-receiver.js';
import { IdempotentAnswers, type KeyedRequest } from '../idempotency.js';
import { limitsOf, maxBytesUnder, ofAllowedType } from '../presets/preset-rules.js';
import { Overwrites } from '../replacement/overwrites.js';
import type { Submission } from '../schemas.js';
import { isTusKey, readKey } from './keys.js';
import { PayloadMissing, StagedUploads, type StagedUpload } from './staged-uploads.js';

interface Request {
  caller: Caller;
  submission: Submission;
  key: string;
  idempotency?: KeyedRequest;
}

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
    private readonly overwrites: Overwrites,
    private readonly erasure: Erasure,
    private readonly answers: IdempotentAnswers,
  ) {}

  async register(
    caller: Caller,
    submission: Submission,
    s3Key: string,
    idempotency?: KeyedRequest,
  ): Promise<UploadResult> {
    const first = await this.answers.find<UploadResult>(idempotency);
    if (first) return first;
    const key = readKey(s3Key, caller, this.links.pathPrefixes);
    const upload = key ? await this.staged.find(caller.tenant, key) : undefined;
    const isAnothers = caller.isToken && upload?.userId !== caller.confinedTo;
    if (!key || isAnothers || (isTusKey(key) && !(upload && upload.received === upload.size)))
      throw new Forbidden('This s3Key is not one of your uploads');

    try {
      return await this.admit({ caller, submission, key, idempotency }, upload);
    } catch (error) {
      if (!(error instanceof PayloadMissing) && codeOf(error) !== 'NoSuchKey') throw error;
      // An earlier registration has moved the bytes, perhaps just now.
      const repeat =
        (await this.answers.find<UploadResult>(idempotency)) ??
        (await this.repeatOf(this.database, caller, await this.staged.find(caller.tenant, key)));
      if (!repeat) throw new PayloadMissing();
      return repeat;
    }
  }

  private async admit(request: Request, upload?: StagedUpload): Promise<UploadResult> {
    const { caller, key } = request;
    const { tenant, preset } = caller;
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
      const source = { key, version, limits: limitsOf(caller) };
      return this.create(request, version, { ...incoming, file: { source, size } });
    }

    const fileId = await this.files.reserve(tenant);
    try {
      const file = await this.receiver.receive(tenant, fileId, read(), maxBytes);
      const result = await this.create(request, version, { ...incoming, file });
      await this.staged
        .clear(key)
        .catch((error: unknown) => log.warn({ err: error }, 'a registered upload is left for the sweep'));
      return result;
    } finally {
      await this.files.discard(tenant, fileId);
    }
  }

  private create(request: Request, version: string, incoming: IncomingFile): Promise<UploadResult> {
    const { caller, submission, key } = request;
    const { tenant } = caller;
    const { size } = incoming.file;
    const onReplaced = async (tx: Transaction, assetId: string): Promise<void> => {
      const pending = await this.pendingOf(tx, tenant, await this.staged.lock(tx, tenant, key));
      if (pending) await this.erasure.eraseUntold(tx, tenant, [pending.id]);
      await this.staged.markRegistered(tx, tenant, key, { assetId, version, isMoved: true, size });
      await this.staged.clearLater(tx, tenant, key);
    };
    return this.overwrites.createOrReplace({ ...request, incoming, onReplaced }, async (tx) => {
      const upload = await this.staged.lock(tx, tenant, key);
      // A presigned URL can write other bytes after a registration, and those make an asset of their own.
      const repeat = upload?.registeredVersion === version && (await this.repeatOf(tx, caller, upload));
      if (repeat) return repeat;
      const result = await this.creator.create(
        tx,
        caller,
        submission,
        incoming,
        await this.pendingOf(tx, tenant, upload),
      );
      const isMoved = !('source' in incoming.file);
      await this.staged.markRegistered(tx, tenant, key, { assetId: result.body.id, version, isMoved, size });
      return result;
    });
  }

  /** The asset that was made when the upload was signed, locked, if it still waits for its file. */
  private async pendingOf(tx: Transaction, tenant: TenantId, upload?: StagedUpload): Promise<Asset | undefined> {
    const asset = upload?.assetId ? await this.assets.lock(tx, tenant, upload.assetId) : undefined;
    return asset?.status === 'pending_upload' ? asset : undefined;
  }

  /** The answer to a key that this user has registered before, unless its asset is gone or never got the bytes. */
  private async repeatOf(session: Session, caller: Caller, upload?: StagedUpload): Promise<UploadResult | undefined> {
    const asset = upload?.registeredAs
      ? await this.assets.find(caller.tenant, upload.registeredAs, session)
      : undefined;
    if (asset?.userId !== caller.userId || (asset.source && asset.status === 'failed')) return undefined;
    return this.creator.answer(200, asset.id);
  }
}
