import { Injectable } from '@nestjs/common';
import { Assets, blockedStatuses, isUnfetched, StoredFiles, Trash, type Asset } from '#assets';
import { declaredEncoding } from '#documents';
import { JobRegistry, type JobContext } from '#jobs';
import { BadInput, Settings, type TenantId, type Transaction } from '#platform';
import { claimedType } from '#upload';
import { FileReceiver, FileReplacer, ReplacementRepository } from '#upload/worker';
import { digestOf, hashTag, type OpenFile } from '../readers/reader.js';
import { Readers } from '../readers/readers.js';
import type { Source } from '../source.js';
import { SourceRepository } from '../source.repository.js';
import { SyncRepository } from '../sync/sync.repository.js';
import { LinkedOriginals } from './linked-originals.js';
import { OriginalCopier } from './original-copier.js';
import { actorOf } from './source-assets.js';
import { SourceFileRepository, type SourceFile } from './source-file.repository.js';

type Job = JobContext<'source.check'>;

interface Check {
  source: Source;
  file: SourceFile;
  asset: Asset;
}

/** Asks a source for one file. Its asset is trashed if the file is gone, and gets a new version if the bytes have changed. */
@Injectable()
export class FileChecker {
  constructor(
    private readonly settings: Settings,
    private readonly assets: Assets,
    private readonly files: StoredFiles,
    private readonly trash: Trash,
    private readonly sources: SourceRepository,
    private readonly sourceFiles: SourceFileRepository,
    private readonly syncs: SyncRepository,
    private readonly readers: Readers,
    private readonly originals: LinkedOriginals,
    private readonly copier: OriginalCopier,
    private readonly receiver: FileReceiver,
    private readonly replacements: ReplacementRepository,
    replacer: FileReplacer,
    handlers: JobRegistry,
  ) {
    handlers.onJob('source.check', {
      run: (job) => this.run(job),
      giveUp: async (tx, { payload }, error) => {
        await sourceFiles.endCheck(tx, payload, { error });
      },
    });
    replacer.onEnd((tx, tenant, replacementId, error) => this.endReplacement(tx, tenant, replacementId, error));
  }

  private async run(job: Job): Promise<void> {
    const { tenant, payload, signal, commit } = job;
    const source = await this.sources.find(tenant, payload.sourceId);
    const file = await this.sourceFiles.find(payload.sourceId, payload.key);
    const asset = file?.assetId ? await this.assets.find(tenant, file.assetId) : undefined;
    const leave = (): Promise<void> => commit((tx) => this.sourceFiles.endCheck(tx, payload, {}));
    if (!source || !file || !asset || asset.trashedAt) return leave();

    const knownTag = payload.differingFileId === asset.fileId || isUnfetched(asset) ? undefined : file.tag;
    const found = await (await this.readers.of(source)).read(file.key, { knownTag, signal });
    if (!found) return commit((tx) => this.lose(tx, { source, file, asset }));
    try {
      // What has been taken down stays down, whatever the source puts under its name.
      const isSettled = (knownTag && found.tag === knownTag) || blockedStatuses.includes(asset.status);
      await (isSettled ? leave() : this.compare(job, { source, file, asset }, found));
    } finally {
      found.close();
    }
  }

  /** A copy outlives its source's file, unless a sync has missed that too. */
  private async lose(tx: Transaction, { source, file, asset }: Check): Promise<void> {
    const isLinked = (await this.originals.find(asset.fileId, tx)) !== undefined;
    const isTrashed = (isLinked || file.isOfSync) && (await this.trash.moveIn(tx, actorOf(source), [asset.id])) > 0;
    const isOfSync = await this.sourceFiles.endCheck(tx, file, isTrashed ? { state: 'missing' } : {});
    if (isTrashed && isOfSync) await this.syncs.count(tx, source.id, 'removed');
  }

  private async compare({ tenant, commit }: Job, { source, file, asset }: Check, found: OpenFile): Promise<void> {
    const isLinked = source.mode === 'link';
    const maxBytes = this.settings.maxResumableBytes;
    const fileId = await this.files.reserve(tenant);
    let isWanted = false;
    try {
      const { fileHash, size } = await (isLinked
        ? digestOf(found.body, maxBytes)
        : this.receiver.receive(tenant, fileId, found.body, maxBytes));
      if (size === 0) throw new BadInput('The file is empty');
      const tag = found.tag ?? hashTag(fileHash);
      // A file that was only touched keeps its analysis, and the names of its faces.
      if (fileHash === asset.fileHash || (!asset.fileHash && !isUnfetched(asset) && tag === file.tag)) {
        await commit(async (tx) => {
          await this.originals.update(tx, asset.fileId, { tag });
          await this.sourceFiles.endCheck(tx, file, { tag });
        });
        return;
      }

      isWanted = true;
      await commit(async (tx) => {
        if (isLinked) {
          await this.originals.insert(tx, { fileId, sourceId: source.id, key: file.key, tag, size, fileHash });
          await this.files.markLinked(tx, fileId, true);
        }
        const declaredCharset = declaredEncoding(found.contentType ?? '') ?? null;
        const changes = { fileId, fileHash, size, mimeType: claimedType(found.contentType, file.key), declaredCharset };
        const replacement = {
          assetId: asset.id,
          userId: source.userId,
          keyId: null,
          config: source.config,
          changes,
          terms: { sourceMode: source.mode },
        };
        await this.sourceFiles.awaitReplacement(tx, file, await this.replacements.submit(tx, tenant, replacement), tag);
      });
    } finally {
      if (!isWanted) await this.files.discard(tenant, fileId);
    }
  }

  private async endReplacement(
    tx: Transaction,
    tenant: TenantId,
    replacementId: string,
    error?: string,
  ): Promise<void> {
    const file = await this.sourceFiles.awaiting(tx, replacementId);
    if (!file) return;
    const result = error ? { error: `Its new bytes were not taken. ${error}` } : { tag: file.replacementTag };
    const isOfSync = await this.sourceFiles.endCheck(tx, file, result);
    if (isOfSync && !error) await this.syncs.count(tx, file.sourceId, 'changed');
    const asset = file.assetId && !error ? await this.assets.find(tenant, file.assetId, tx) : undefined;
    if (asset) await this.copier.copyIfWanted(tx, asset);
  }
}
