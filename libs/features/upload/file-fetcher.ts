import { Injectable } from '@nestjs/common';
import { StoredFiles, type Asset, type FileSource } from '#assets';
import { declaredEncoding } from '#documents';
import { StageExecutor, type Stage, type StageResult } from '#ingest';
import { Conflict, Outbound, Settings, Unavailable } from '#platform';
import { claimedType } from './claimed-type.js';
import { Deduplication } from './deduplication.js';
import { StagedUploads } from './direct/staged-uploads.js';
import { FileReceiver, type ReceivedFile } from './file-receiver.js';
import { maxBytesUnder, ofAllowedType } from './presets/preset-rules.js';
import { nameInDisposition } from './remote-name.js';

type ReceivedSource = Exclude<FileSource, { isLinked: true }>;
type Fetched = { file: ReceivedFile; described?: Pick<Asset, 'originalName' | 'mimeType' | 'declaredCharset'> };

/** The `fetch` stage. It brings in the bytes of an asset that was made without them: from a URL, or from a large direct upload. */
@Injectable()
export class FileFetcher {
  private linked?: Stage;

  constructor(
    private readonly settings: Settings,
    private readonly outbound: Outbound,
    private readonly files: StoredFiles,
    private readonly staged: StagedUploads,
    private readonly receiver: FileReceiver,
    private readonly deduplication: Deduplication,
    stages: StageExecutor,
  ) {
    stages.register('fetch', {
      run: async (context) => {
        const { asset, signal } = context;
        if (!asset.source) return {};
        if (!('isLinked' in asset.source)) return { save: await this.fetch(asset, asset.source, signal) };
        if (!this.linked) throw new Unavailable('this worker cannot read sources');
        return this.linked.run(context);
      },
    });
  }

  /** The stage as it is for a file in one of the tenant's sources. */
  onLinked(stage: Stage): void {
    this.linked = stage;
  }

  /** Stores the bytes in a reserved file. */
  async receive(asset: Asset, source: ReceivedSource, signal: AbortSignal): Promise<Fetched> {
    // Each try has a file of its own, so a straggler can never write over bytes that were checked.
    const fileId = await this.files.reserve(asset.tenantId);
    try {
      return await ('url' in source ? this.download(asset, source, fileId, signal) : this.move(asset, source, fileId));
    } catch (error) {
      await this.files.discard(asset.tenantId, fileId);
      throw error;
    }
  }

  /** Gives what is left to do in the transaction that records it. */
  private async fetch(asset: Asset, source: ReceivedSource, signal: AbortSignal): Promise<StageResult['save']> {
    const { tenantId: tenant, userId } = asset;
    const { file, described } = await this.receive(asset, source, signal);
    return async (tx, current) => {
      if ('key' in source) await this.staged.clearLater(tx, tenant, source.key);
      const match = await this.deduplication.match(tx, { ...current, ...described }, file, true);
      return { ...described, ...(await this.deduplication.attach(tx, current, file, { tenant, userId }, match)) };
    };
  }

  private async download(
    asset: Asset,
    { url, named, limits }: Extract<FileSource, { url: string }>,
    fileId: string,
    signal: AbortSignal,
  ): Promise<Fetched> {
    const maxBytes = maxBytesUnder(limits, this.settings.maxUploadBytes);
    const seconds = this.settings.maxIngestSeconds;
    const { headers, body } = await this.outbound.get(url, { maxBytes, seconds, signal });
    const originalName = (!named && nameInDisposition(headers['content-disposition'])) || asset.originalName;
    const contentType = String(headers['content-type']);
    const mimeType = claimedType(contentType, originalName);
    const bytes = ofAllowedType(body, limits?.types, mimeType);
    const file = await this.receiver.receive(asset.tenantId, fileId, bytes, maxBytes);
    return { file, described: { originalName, mimeType, declaredCharset: declaredEncoding(contentType) ?? null } };
  }

  private async move(
    { tenantId: tenant, mimeType }: Asset,
    { key, version, limits }: Extract<FileSource, { key: string }>,
    fileId: string,
  ): Promise<Fetched> {
    const unchanged = async (): ReturnType<StagedUploads['contents']> => {
      const contents = await this.staged.contents(tenant, key);
      if (contents.version !== version)
        throw new Conflict('The upload was overwritten after it was registered. Register it again');
      return contents;
    };
    const { read, maxBytes } = await unchanged();
    const file = await this.receiver.receive(tenant, fileId, ofAllowedType(read(), limits?.types, mimeType), maxBytes);
    await unchanged();
    return { file };
  }
}
