import { Injectable } from '@nestjs/common';
import { fileKeys } from '#assets';
import { Ledger, storageOf, type Payer } from '#billing';
import type { StageContext, StageResult } from '#ingest';
import { JobRegistry, type JobContext } from '#jobs';
import { BadInput, Database, ObjectStore, Settings, type Transaction } from '#platform';
import { Deduplication, FileFetcher, FileReceiver } from '#upload/worker';
import { digestOf } from '../readers/reader.js';
import { SourceRepository } from '../source.repository.js';
import { LinkedOriginals } from './linked-originals.js';

/** The first whole reading of a linked original, which gives its hash, and the copying of one into our store. */
@Injectable()
export class LinkedFetch {
  constructor(
    private readonly settings: Settings,
    private readonly database: Database,
    private readonly objects: ObjectStore,
    private readonly sources: SourceRepository,
    private readonly originals: LinkedOriginals,
    private readonly receiver: FileReceiver,
    private readonly deduplication: Deduplication,
    private readonly ledger: Ledger,
    fetcher: FileFetcher,
    handlers: JobRegistry,
  ) {
    fetcher.onLinked({ run: (context) => this.fetch(context) });
    handlers.onJob('source.copy', { run: (job) => this.copy(job) });
  }

  private async fetch({ asset, inputs, signal }: StageContext): Promise<StageResult> {
    const { tenantId: tenant, userId, fileId } = asset;
    const source = asset.sourceId ? await this.sources.find(tenant, asset.sourceId) : undefined;
    const isCopied = source?.mode === 'copy';
    const payer = { tenant, userId };
    const maxBytes = this.settings.maxResumableBytes;
    const chunks = until(signal, inputs.chunks(asset));
    if (isCopied) await this.database.transaction((tx) => this.ledger.assertRoom(tx, payer, storageOf(asset.size)));
    const { fileHash, size } = await (isCopied
      ? this.receiver.receive(tenant, fileId, chunks, maxBytes)
      : digestOf(chunks, maxBytes));
    if (size === 0) throw new BadInput('The file is empty');
    return {
      changes: { fileHash, size, source: null },
      save: async (tx) => {
        await this.deduplication.assertNotBlocked(tx, tenant, fileHash, userId);
        await (isCopied ? this.unlink(tx, payer, fileId, size) : this.originals.update(tx, fileId, { fileHash, size }));
      },
    };
  }

  private async copy({
    tenant,
    payload: { fileId, userId },
    signal,
    commit,
  }: JobContext<'source.copy'>): Promise<void> {
    if ((await this.originals.among([fileId])).size === 0) return;
    const chunks = until(signal, this.objects.chunks(fileKeys({ tenantId: tenant, fileId }).original));
    const { size } = await this.receiver.receive(tenant, fileId, chunks, this.settings.maxResumableBytes);
    await commit((tx) => this.unlink(tx, { tenant, userId }, fileId, size));
  }

  private async unlink(tx: Transaction, payer: Payer, fileId: string, size: number): Promise<void> {
    await this.ledger.charge(tx, payer, { ...storageOf(size), once: fileId });
    await this.originals.remove(tx, fileId);
  }
}

async function* until(signal: AbortSignal, chunks: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
  for await (const chunk of chunks) {
    signal.throwIfAborted();
    yield chunk;
  }
}
