import { Injectable } from '@nestjs/common';
import {
  Assets,
  blockedStatuses,
  Erasure,
  correctedFields,
  findingsOf,
  StoredFiles,
  uncorrected,
  type Asset,
  type AssetChanges,
} from '#assets';
import { Ledger, type Payer } from '#billing';
import { FaceRepository } from '#faces';
import {
  AssetEventPublisher,
  inheritedStages,
  PipelineService,
  StageRepository,
  type Requester,
  type StageStates,
} from '#pipeline';
import { insertion, sql, type Transaction } from '#platform';
import { VectorRepository } from '#vectors';
import type { ReceivedFile } from './file-receiver.js';
import type { Submission } from './schemas.js';

const checks = [
  { flag: 'antivirus_scan', stage: 'scan' },
  { flag: 'content_moderation', stage: 'moderate' },
] as const;

/** What becomes of received bytes: they are kept, or the tenant has them already. */
@Injectable()
export class Deduplication {
  constructor(
    private readonly assets: Assets,
    private readonly files: StoredFiles,
    private readonly vectors: VectorRepository,
    private readonly faces: FaceRepository,
    private readonly stages: StageRepository,
    private readonly pipeline: PipelineService,
    private readonly publisher: AssetEventPublisher,
    private readonly erasure: Erasure,
    private readonly ledger: Ledger,
  ) {}

  /** Keeps a file that the tenant does not have yet, and charges for it. */
  async keep(tx: Transaction, { fileId, size }: ReceivedFile, payer: Payer): Promise<string> {
    await this.files.keep(tx, payer.tenant, fileId);
    await this.ledger.charge(tx, payer, { type: 'storage_upload', quantity: size / 1024 ** 3, once: fileId });
    return fileId;
  }

  /**
   * For an upload that is answered with the locked asset that has its bytes. That asset keeps the later expiry, and
   * gets each check that this upload asks for and it has not had.
   */
  async answerWith(
    tx: Transaction,
    original: Asset,
    by: Requester,
    { config, expiresAt, requiresSignature, originalName, tags, metadata }: Submission & { expiresAt: Date | null },
  ): Promise<void> {
    // If its owner is erased, the asset passes to this user.
    const uploader = {
      assetId: original.id,
      tenantId: original.tenantId,
      userId: by.userId,
      keyId: by.keyId,
      originalName,
      tags,
      metadata,
    };
    if (by.userId !== original.userId)
      await tx.rows(sql`INSERT INTO asset_uploader ${insertion(uploader)} ON CONFLICT DO NOTHING`);
    const isBlocked = blockedStatuses.includes(original.status);
    const missed = checks.filter(({ flag }) => config[flag] && !original.config[flag] && !isBlocked);
    const changes: AssetChanges = {};
    if (original.expiresAt && !(expiresAt && expiresAt <= original.expiresAt)) changes.expiresAt = expiresAt;
    if (requiresSignature && !original.requiresSignature) {
      changes.requiresSignature = true;
      await this.erasure.purgeCopies(tx, original.tenantId, [original.id]);
    }

    // The event says that ingest has ended, so it waits until that is true.
    const isUnderWay = missed.length > 0 || ['queued', 'active'].includes(original.status);
    if (isUnderWay)
      changes.config = {
        ...original.config,
        ...Object.fromEntries(missed.map(({ flag }) => [flag, true])),
        repeatedBy: [...new Set([...(original.config.repeatedBy ?? []), by.userId])],
      };
    const saved = await (missed.length > 0
      ? this.pipeline.request(tx, original, { stages: missed.map(({ stage }) => stage), by, changes })
      : this.assets.save(tx, original, changes, original.stages));
    if (!isUnderWay) await this.publisher.repeated(tx, saved, by.userId);
  }

  /**
   * For an asset whose id was given out before its bytes were known. If they prove to be another's, it shares that
   * one's file and whatever analysis is done, and is not charged for those.
   */
  async attach(
    tx: Transaction,
    asset: Asset,
    file: ReceivedFile,
    payer: Payer,
  ): Promise<AssetChanges & { inherited?: StageStates }> {
    const { tenantId: tenant } = asset;
    const original = await this.assets.lockByHash(
      tx,
      tenant,
      file.fileHash,
      asset.config.byUser && { owner: asset.userId, only: true },
    );
    await this.erasure.releaseFiles(tx, tenant, original ? [asset.fileId, file.fileId] : [asset.fileId]);
    if (!original) return { ...file, fileId: await this.keep(tx, file, payer), source: null };

    await this.vectors.copy(tx, tenant, original.id, asset.id);
    await this.faces.copy(tx, tenant, original.id, asset.id);
    const inherited = inheritedStages(original, await this.stages.of(tx, original.id), asset.run);
    const { exif, locate, ...withoutExif } = inherited;
    return {
      ...file,
      ...findingsOf(original),
      // What was corrected on the original is not the file's own. What was corrected here stays.
      ...(original.corrections && { ...uncorrected, corrections: asset.corrections }),
      ...correctedFields(asset),
      ...(asset.corrections?.location !== undefined && { locationString: asset.locationString }),
      fileId: original.fileId,
      source: null,
      duplicate: true,
      // The original may be about to be blocked by a check that this upload did not ask for.
      config: {
        ...asset.config,
        ...Object.fromEntries(checks.map(({ flag }) => [flag, asset.config[flag] || original.config[flag]])),
      },
      ...(!(asset.config.confined && original.userId !== asset.userId) && {
        tags: [...new Set([...original.tags, ...asset.tags])],
        metadata: { ...original.metadata, ...asset.metadata },
      }),
      ...(blockedStatuses.includes(original.status) && { status: original.status }),
      inherited: (original.corrections ?? asset.corrections) ? withoutExif : inherited,
    };
  }
}
