import { Injectable } from '@nestjs/common';
import {
  assertMaySetPath,
  AssetHistory,
  AssetRecords,
  Assets,
  checkAnnotations,
  ConfigChecks,
  PathInUse,
  Paths,
  Sidecars,
  StoredFiles,
  type Asset,
  type FileSource,
  type StageStates,
} from '#assets';
import { Ledger, storageOf } from '#billing';
import { PipelineService, withDependents } from '#ingest';
import { BadInput, Forbidden, Settings, type Transaction } from '#platform';
import { AuditLog, type Caller } from '#tenants';
import { claimedType } from './claimed-type.js';
import { Deduplication, type Match } from './deduplication.js';
import type { ReceivedFile } from './file-receiver.js';
import type { Inherited } from './inheritance.js';
import type { Submission, Uploaded } from './schemas.js';
import { unappliedWarnings } from './unapplied.js';

/** A file that has been received, or is yet to be fetched. */
export interface IncomingFile {
  via: 'multipart' | 'url' | 'presigned' | 'tus' | 'agent';
  name: string;
  declaredType: string | undefined;
  file: ReceivedFile | { source: FileSource; size: number };
}

export interface UploadResult {
  status: 200 | 201;
  body: Uploaded & { warnings?: string[] };
}

export function expiryOf({ expires_at, config, ephemeral }: Submission): Date | null {
  const time = expires_at ?? config.expires_at;
  return time ? new Date(time) : ephemeral ? new Date(Date.now() + 86_400_000) : null;
}

type Described = Pick<
  Asset,
  'originalName' | 'mimeType' | 'tags' | 'metadata' | 'config' | 'requiresSignature' | 'expiresAt' | 'status'
> &
  Partial<Pick<Asset, 'corrections' | 'path'>>;

/** The columns that come from what the sender says, over what a pending asset has been given meanwhile. */
function describe(caller: Caller, submission: Submission, incoming: IncomingFile, pending?: Asset): Described {
  const originalName = submission.originalName ?? incoming.name;
  return {
    originalName,
    path: submission.path,
    mimeType: claimedType(incoming.declaredType, originalName),
    tags: [...new Set([...(pending?.tags ?? []), ...submission.tags])],
    metadata: { uploadSource: incoming.via, ...pending?.metadata, ...submission.metadata, apiKeyName: caller.keyName },
    config: {
      ...submission.config,
      ...(caller.deduplicatesByUser && { byUser: true }),
      ...(submission.deduplicate === false && { deduplicate: false }),
    },
    requiresSignature: Boolean(submission.requiresSignature || pending?.requiresSignature),
    expiresAt: expiryOf(submission) ?? pending?.expiresAt ?? null,
    status: 'queued',
    ...(submission.sidecar && { corrections: pending?.corrections ?? {} }),
  };
}

/** Turns an incoming file into a queued asset, or finds the asset that already has its bytes. */
@Injectable()
export class AssetCreator {
  constructor(
    private readonly settings: Settings,
    private readonly assets: Assets,
    private readonly files: StoredFiles,
    private readonly paths: Paths,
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
  async check(caller: Caller, submission: Submission): Promise<void> {
    const { path, overwrite } = submission;
    if (overwrite && !path) throw new BadInput('overwrite needs a path');
    if (path) assertMaySetPath(caller, path);
    checkAnnotations(submission, this.settings);
    await this.checks.run(submission.config, caller);
  }

  /** `pending` is the locked asset that was made for this file when its upload was signed. */
  async create(
    tx: Transaction,
    caller: Caller,
    submission: Submission,
    incoming: IncomingFile,
    pending?: Asset,
  ): Promise<UploadResult> {
    const { tenant, userId, keyId, confinedTo } = caller;
    const { file } = incoming;
    const { sidecar, path } = submission;
    if (userId !== 'system' && (await this.audit.isErasedSince(tx, caller, Date.now() - caller.admittedAt)))
      throw new Forbidden('This user was erased during the upload');
    const holder = path ? (await this.paths.lock(tx, tenant, [path])).get(path) : undefined;
    if (path && holder && holder.id !== pending?.id)
      throw new PathInUse(path, holder, '. Choose another, or set overwrite');
    const isNamed = Boolean(pending ?? path);
    const described = describe(caller, submission, incoming, pending);
    const candidate = { ...described, tenantId: tenant, userId: pending?.userId ?? userId };
    const match = 'fileHash' in file ? await this.deduplication.match(tx, candidate, file, isNamed) : undefined;
    if (match?.action === 'answer') return this.answerWith(tx, caller, submission, match);

    if ('fileHash' in file && !pending && !match) {
      const stored = {
        fileId: await this.deduplication.keep(tx, file, caller),
        fileHash: file.fileHash,
        size: file.size,
      };
      const asset = await this.assets.insert(tx, tenant, { ...described, ...stored, userId, keyId });
      await this.start(tx, caller, asset, sidecar);
      return this.answer(201, asset.id);
    }

    const fileId = pending?.fileId ?? (await this.files.placeholder(tx, tenant));
    const empty = pending ?? (await this.assets.insert(tx, tenant, { ...described, userId, keyId, fileId }));
    const { inherited, ...attached }: Inherited =
      'fileHash' in file ? await this.deduplication.attach(tx, { ...empty, ...described }, file, caller, match) : file;
    const asset = await this.assets.update(tx, tenant, empty.id, { ...described, ...attached });
    await this.start(tx, caller, asset, sidecar, inherited);
    // A caller who may see only one user's assets is not told that another user has the same bytes.
    const isDeduplicated = match && !isNamed && submission.deduplicate !== false && confinedTo === undefined;
    return this.answer(isDeduplicated ? 200 : 201, asset.id);
  }

  private async answerWith(
    tx: Transaction,
    caller: Caller,
    submission: Submission,
    { original }: Match,
  ): Promise<UploadResult> {
    const asset = await this.deduplication.answerWith(tx, original, caller, {
      ...submission,
      expiresAt: expiryOf(submission),
    });
    if (submission.sidecar) await this.replaceSidecar(tx, asset, submission.sidecar);
    const { body } = this.answer(200, asset.id);
    const warnings = unappliedWarnings(submission, asset);
    return { status: 200, body: { ...body, ...(warnings.length > 0 && { warnings }) } };
  }

  /** The same bytes have come again, with what may be a newer sidecar. */
  private async replaceSidecar(tx: Transaction, { tenantId, id }: Asset, sidecar: string): Promise<void> {
    const asset = await this.assets.findWhole(tenantId, id, tx);
    if (asset && (await this.sidecars.save(tx, asset, sidecar)))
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
  ): Promise<void> {
    if (sidecar) await this.sidecars.save(tx, asset, sidecar);
    await this.history.record(tx, caller, 'created', [asset]);
    await this.pipeline.start(tx, asset, inherited);
    if (asset.source) await this.ledger.assertRoom(tx, caller, storageOf(asset.size));
  }

  answer(status: UploadResult['status'], id: string): UploadResult {
    const message = status === 200 ? 'Asset already exists (Deduplicated)' : 'Asset queued for processing';
    return { status, body: { id, url: this.records.deliveryUrl(id), message } };
  }
}
