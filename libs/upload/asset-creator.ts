import { Injectable } from '@nestjs/common';
import {
  AssetHistory,
  AssetRecords,
  Assets,
  checkAnnotations,
  ConfigChecks,
  Sidecars,
  StoredFiles,
  type Asset,
  type AssetChanges,
  type FileSource,
} from '#assets';
import { Ledger } from '#billing';
import { AuditLog } from '#events';
import { PipelineService, withDependents, type StageStates } from '#pipeline';
import { Forbidden, Settings, type Transaction } from '#platform';
import type { Caller } from '#tenancy';
import { claimedType } from './claimed-type.js';
import { Deduplication } from './deduplication.js';
import type { ReceivedFile } from './file-receiver.js';
import type { Submission, Uploaded } from './schemas.js';

/** A file that has been received, or is yet to be fetched. */
export interface IncomingFile {
  via: 'multipart' | 'url' | 'presigned' | 'tus' | 'agent';
  name: string;
  declaredType: string | undefined;
  file: ReceivedFile | { source: FileSource; size: number };
}

export interface UploadResult {
  status: 200 | 201;
  body: Uploaded;
}

function expiryOf({ expires_at, config, ephemeral }: Submission): Date | null {
  const time = expires_at ?? config.expires_at;
  return time ? new Date(time) : ephemeral ? new Date(Date.now() + 86_400_000) : null;
}

/** Turns an incoming file into a queued asset, or finds the asset that already has its bytes. */
@Injectable()
export class AssetCreator {
  constructor(
    private readonly settings: Settings,
    private readonly assets: Assets,
    private readonly files: StoredFiles,
    private readonly records: AssetRecords,
    private readonly checks: ConfigChecks,
    private readonly deduplication: Deduplication,
    private readonly ledger: Ledger,
    private readonly pipeline: PipelineService,
    private readonly audit: AuditLog,
    private readonly history: AssetHistory,
    private readonly sidecars: Sidecars,
  ) {}

  /** Call it before `create`, and where possible before any bytes are moved. */
  check(submission: Submission): void {
    checkAnnotations(submission, this.settings);
    this.checks.run(submission.config);
  }

  /** `pending` is the locked asset that was made for this file when its upload was signed. */
  async create(
    tx: Transaction,
    caller: Caller,
    submission: Submission,
    incoming: IncomingFile,
    pending?: Asset,
  ): Promise<UploadResult> {
    const { tenant, userId, keyId, confinedTo, deduplicatesByUser: byUser } = caller;
    const { file } = incoming;
    if (userId !== 'system' && (await this.audit.isErasedSince(tx, caller, Date.now() - caller.admittedAt)))
      throw new Forbidden('This user was erased during the upload');
    const [expiresAt, { requiresSignature, sidecar }] = [expiryOf(submission), submission];
    const originalName = submission.originalName ?? incoming.name;
    // A private upload must not be answered with another end user's asset, nor make that one private.
    const only = Boolean(byUser || requiresSignature);
    const owner = only ? userId : confinedTo;
    const original =
      !pending && 'fileHash' in file && (await this.assets.lockByHash(tx, tenant, file.fileHash, { owner, only }));
    // An agent could not reach another end user's asset, so it gets one of its own that shares the file.
    if (original && original.userId === (owner ?? original.userId)) {
      await this.deduplication.answerWith(tx, original, caller, { ...submission, originalName, expiresAt });
      if (sidecar && original.userId === userId) await this.replaceSidecar(tx, original, sidecar);
      return this.answer(200, original.id);
    }

    const described = {
      ...file,
      originalName,
      mimeType: claimedType(incoming.declaredType, originalName),
      tags: [...new Set([...(pending?.tags ?? []), ...submission.tags])],
      metadata: {
        uploadSource: incoming.via,
        ...pending?.metadata,
        ...submission.metadata,
        apiKeyName: caller.keyName,
      },
      config: { ...submission.config, ...(confinedTo && { confined: true }), ...(byUser && { byUser }) },
      requiresSignature: Boolean(requiresSignature || pending?.requiresSignature),
      expiresAt: expiresAt ?? pending?.expiresAt ?? null,
      status: 'queued',
      ...(sidecar && { corrections: pending?.corrections ?? {} }),
    } satisfies AssetChanges;

    if (original)
      pending = await this.assets.insert(tx, tenant, {
        ...described,
        fileHash: null,
        userId,
        keyId,
        fileId: await this.files.placeholder(tx, tenant),
      });
    if (!pending) {
      const fileId =
        'fileHash' in file ? await this.deduplication.keep(tx, file, caller) : await this.files.placeholder(tx, tenant);
      return this.start(
        tx,
        caller,
        await this.assets.insert(tx, tenant, { ...described, userId, keyId, fileId }),
        sidecar,
      );
    }
    const { inherited, ...attached } =
      'fileHash' in file
        ? await this.deduplication.attach(tx, { ...pending, ...described, fileId: pending.fileId }, file, caller)
        : {};
    return this.start(
      tx,
      caller,
      await this.assets.update(tx, tenant, pending.id, { ...described, ...attached }),
      sidecar,
      inherited,
    );
  }

  /** The same bytes have come again, with what may be a newer sidecar. */
  private async replaceSidecar(tx: Transaction, { tenantId, id }: Asset, sidecar: string): Promise<void> {
    const asset = await this.assets.get(tenantId, id, tx);
    if (await this.sidecars.save(tx, asset, sidecar))
      await this.pipeline.request(tx, asset, {
        stages: withDependents(['exif']),
        changes: { corrections: asset.corrections ?? {} },
      });
  }

  private async start(
    tx: Transaction,
    caller: Caller,
    asset: Asset,
    sidecar?: string,
    inherited?: StageStates,
  ): Promise<UploadResult> {
    if (sidecar) await this.sidecars.save(tx, asset, sidecar);
    await this.history.record(tx, caller, 'created', [asset]);
    await this.pipeline.start(tx, asset, inherited);
    if (asset.source)
      await this.ledger.assertRoom(tx, caller, { type: 'storage_upload', quantity: asset.size / 1024 ** 3 });
    return this.answer(201, asset.id);
  }

  answer(status: UploadResult['status'], id: string): UploadResult {
    const message = status === 200 ? 'Asset already exists (Deduplicated)' : 'Asset queued for processing';
    return { status, body: { id, url: this.records.deliveryUrl(id), message } };
  }
}
