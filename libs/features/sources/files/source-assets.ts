import { posix } from 'node:path';
import { Injectable } from '@nestjs/common';
import { AssetHistory, Assets, faultOfPath, ingestConfigSchema, Paths, StoredFiles, Trash, type Asset } from '#assets';
import { declaredEncoding } from '#documents';
import { PipelineService } from '#ingest';
import { fileTooLarge, Settings, type Transaction } from '#platform';
import type { Actor } from '#tenants';
import { claimedType } from '#upload';
import type { FoundFile } from '../readers/reader.js';
import { pathOfKey, type Source } from '../source.js';
import { LinkedOriginals } from './linked-originals.js';
import { SourceFileRepository, type SourceFile } from './source-file.repository.js';

/** `asset` is given if it is new. A file that is `known` has or had an asset already. */
export type Admission = { is: 'added' | 'known'; assetId?: string; asset?: Asset } | { is: 'refused'; reason: string };

export const actorOf = ({ tenantId, userId }: Source): Actor => ({ tenant: tenantId, userId });

/** Gives assets to the files that a sync or a request has found. */
@Injectable()
export class SourceAssets {
  constructor(
    private readonly settings: Settings,
    private readonly assets: Assets,
    private readonly paths: Paths,
    private readonly files: StoredFiles,
    private readonly trash: Trash,
    private readonly history: AssetHistory,
    private readonly pipeline: PipelineService,
    private readonly sourceFiles: SourceFileRepository,
    private readonly originals: LinkedOriginals,
  ) {}

  /** The transaction has locked the source to add to it. Ingest begins after `delaySeconds`. */
  async admit(tx: Transaction, source: Source, found: FoundFile, delaySeconds?: number): Promise<Admission> {
    const path = pathOfKey(source, found.key);
    const fault = this.faultOf(found, path);
    const holder = fault ? undefined : (await this.paths.lock(tx, source.tenantId, [path])).get(path);
    const known = await this.sourceFiles.find(source.id, found.key, tx);
    if (known?.state === 'present') return { is: 'known', assetId: holder?.id };
    if (fault) return { is: 'refused', reason: fault };
    if (holder) return { is: 'refused', reason: 'Another asset has its path' };
    if (known?.assetId) return this.bringBack(tx, source, known, known.assetId, found);

    const asset = await this.create(tx, source, found, path);
    const file = { sourceId: source.id, key: found.key, tag: found.tag };
    await this.sourceFiles.save(tx, { ...file, state: 'present', assetId: asset.id, error: null });
    await this.originals.insert(tx, { ...file, fileId: asset.fileId, size: found.size });
    await this.history.record(tx, actorOf(source), 'created', [asset]);
    await this.pipeline.start(tx, asset, {}, delaySeconds);
    return { is: 'added', assetId: asset.id, asset };
  }

  private faultOf({ size, fault }: FoundFile, path: string): string | undefined {
    const { maxResumableBytes } = this.settings;
    const ofPath = faultOfPath(path);
    if (fault ?? ofPath) return fault ?? `Its path ${ofPath}`;
    if (size > maxResumableBytes) return fileTooLarge(maxResumableBytes).message;
    return size === 0 ? 'The file is empty' : undefined;
  }

  /** In either mode it begins as a link. The `fetch` stage makes the copy. */
  private async create(
    tx: Transaction,
    source: Source,
    { size, contentType }: FoundFile,
    path: string,
  ): Promise<Asset> {
    const originalName = posix.basename(path);
    return this.assets.insert(tx, source.tenantId, {
      userId: source.userId,
      sourceId: source.id,
      path,
      originalName,
      mimeType: claimedType(contentType, originalName),
      declaredCharset: declaredEncoding(contentType ?? '') ?? null,
      size,
      fileId: await this.files.placeholder(tx, source.tenantId, true),
      source: { isLinked: true },
      status: 'queued',
      config: ingestConfigSchema.parse({ priority: 'bulk', ...source.config }),
      metadata: { uploadSource: 'source' },
      requiresSignature: !source.isPublic,
    });
  }

  /** A file that the source had lost gets its asset back, with all that was written on it. */
  private async bringBack(
    tx: Transaction,
    source: Source,
    known: SourceFile,
    assetId: string,
    found: FoundFile,
  ): Promise<Admission> {
    const { conflicts } = await this.trash.moveOut(tx, actorOf(source), [assetId]);
    if (conflicts.length > 0) return { is: 'refused', reason: 'Another asset has its path' };
    const { sourceId, key, tag } = known;
    await this.sourceFiles.save(tx, { sourceId, key, tag, state: 'present', assetId, error: null });
    if (found.tag !== tag) await this.sourceFiles.startCheck(tx, source, key);
    return { is: 'added', assetId };
  }
}
