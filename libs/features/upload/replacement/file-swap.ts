import { Injectable } from '@nestjs/common';
import {
  assertReleased,
  AssetHistory,
  Assets,
  checkAnnotations,
  correctedFields,
  Erasure,
  noFindings,
  Sidecars,
  StoredFiles,
  Versions,
  type Asset,
  type AssetChanges,
} from '#assets';
import { FaceRepository } from '#faces';
import { PipelineService, stageNames, type Position } from '#ingest';
import { Outbox } from '#jobs';
import { Settings, type TenantId, type Transaction } from '#platform';
import { DuplicateRepository } from '#search';
import { VectorRepository } from '#vectors';
import { Deduplication } from '../deduplication.js';
import type { Replacement } from './replacement.repository.js';

/** Renders of the old file that are under way still read it. */
const oldFileSeconds = 30;

/** The last step of a replacement, which gives the asset a file that has passed the gates. */
@Injectable()
export class FileSwap {
  constructor(
    private readonly settings: Settings,
    private readonly assets: Assets,
    private readonly files: StoredFiles,
    private readonly versions: Versions,
    private readonly sidecars: Sidecars,
    private readonly vectors: VectorRepository,
    private readonly faces: FaceRepository,
    private readonly duplicates: DuplicateRepository,
    private readonly service: PipelineService,
    private readonly deduplication: Deduplication,
    private readonly erasure: Erasure,
    private readonly history: AssetHistory,
    private readonly outbox: Outbox,
  ) {}

  async swap(tx: Transaction, replacement: Replacement, { asset: checked, states: passed }: Position): Promise<void> {
    const { assetId, userId, keyId, changes: candidate, terms } = replacement;
    const { tenantId: tenant, fileHash, config } = checked;
    const by = { userId, keyId };
    if (fileHash) await this.deduplication.assertNotBlocked(tx, tenant, fileHash, checked.userId);
    const asset = assertReleased(await this.assets.lock(tx, tenant, assetId));
    await this.keepNewFile(tx, replacement, checked);
    if (!(await this.versions.keep(tx, assetId)))
      await this.erasure.releaseFiles(tx, tenant, [asset.fileId], oldFileSeconds);
    await this.assets.forgetFile(tx, assetId);
    await this.vectors.clear(tx, tenant, assetId);
    await this.faces.clear(tx, tenant, assetId);
    await this.duplicates.clear(tx, tenant, assetId);
    const sidecar = terms.upload?.sidecar;
    if (sidecar) await this.sidecars.save(tx, asset, sidecar);

    const { hls_status, ...metadata } = asset.metadata;
    const changes = {
      ...noFindings,
      ...correctedFields(asset),
      ...(asset.corrections?.location && { locationString: asset.locationString }),
      ...(sidecar && { corrections: asset.corrections ?? {} }),
      ...candidate,
      metadata,
      ...this.annotations({ ...asset, metadata }, replacement),
      config,
      version: asset.version + (asset.fileHash ? 1 : 0),
      source: null,
      // Or its source's next change would undo this one.
      sourceId: terms.sourceMode ? asset.sourceId : null,
      duplicate: false,
    };
    const rest = stageNames.filter((name) => !(name in passed));
    const withoutText = { ...asset, pages: null, transcript: null };
    await this.service.request(tx, withoutText, { stages: rest, ended: passed, by, changes });

    await this.erasure.purgeCopies(tx, tenant, [assetId]);
    await this.outbox.add(tx, tenant, { name: 'vectors.refresh', payload: { assetId } });
    await this.history.record(tx, { tenant, ...by }, 'replaced', [asset]);
  }

  /** For an upload of the bytes that the asset has already: only what it says of them is applied. */
  async annotate(tx: Transaction, tenant: TenantId, replacement: Replacement): Promise<void> {
    const { assetId, userId, keyId, changes } = replacement;
    const { originalName, requiresSignature } = changes;
    const asset = assertReleased(await this.assets.lock(tx, tenant, assetId));
    await this.assets.update(tx, tenant, assetId, {
      ...this.annotations(asset, replacement),
      originalName,
      requiresSignature,
    });
    if (requiresSignature && !asset.requiresSignature) await this.erasure.purgeCopies(tx, tenant, [assetId]);
    await this.history.record(tx, { tenant, userId, keyId }, 'updated', [asset]);
  }

  private async keepNewFile(tx: Transaction, { assetId, userId, terms }: Replacement, file: Asset): Promise<void> {
    const { tenantId: tenant, fileId } = file;
    if (terms.restores) await this.versions.get(tenant, assetId, terms.restores, tx);
    else if (terms.sourceMode === 'link') await this.files.keep(tx, tenant, fileId);
    else await this.deduplication.keep(tx, file, { tenant, userId });
  }

  /** An upload's tags and metadata are added to the asset's. */
  private annotations(asset: Asset, { terms: { upload } }: Replacement): AssetChanges {
    if (!upload) return {};
    const tags = [...new Set([...asset.tags, ...upload.tags])];
    const metadata = { ...asset.metadata, ...upload.metadata };
    checkAnnotations({ tags, metadata }, this.settings);
    return { tags, metadata, expiresAt: upload.expiresAt ? new Date(upload.expiresAt) : asset.expiresAt };
  }
}
