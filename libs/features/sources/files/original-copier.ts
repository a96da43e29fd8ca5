import { Injectable } from '@nestjs/common';
import { fileKeys, type Asset } from '#assets';
import { Ledger, storageOf, type Payer } from '#billing';
import { JobRegistry, Outbox, type JobContext } from '#jobs';
import { Database, ObjectStore, Settings, type Transaction } from '#platform';
import { FileReceiver } from '#upload/worker';
import { until } from '../readers/reader.js';
import { SourceRepository } from '../source.repository.js';
import { LinkedOriginals } from './linked-originals.js';
import { SourceFileRepository } from './source-file.repository.js';

/** Copies linked originals into our store, under the keys that they have. Once its link is gone, a file is like any other. */
@Injectable()
export class OriginalCopier {
  constructor(
    private readonly settings: Settings,
    private readonly database: Database,
    private readonly objects: ObjectStore,
    private readonly sources: SourceRepository,
    private readonly sourceFiles: SourceFileRepository,
    private readonly originals: LinkedOriginals,
    private readonly receiver: FileReceiver,
    private readonly ledger: Ledger,
    private readonly outbox: Outbox,
    handlers: JobRegistry,
  ) {
    handlers.onJob('source.copy', {
      run: (job) => this.run(job),
      giveUp: async (tx, { payload: { fileId } }, reason) => {
        const link = await originals.find(fileId, tx);
        if (link) await sourceFiles.setError(tx, link, `It could not be copied. ${reason}`);
      },
    });
  }

  /** Gives what was stored. `unlink` must follow. */
  async store(
    payer: Payer,
    { fileId, size }: Pick<Asset, 'fileId' | 'size'>,
    chunks: AsyncIterable<Buffer>,
  ): Promise<{ fileHash: string; size: number }> {
    await this.database.transaction((tx) => this.ledger.assertRoom(tx, payer, storageOf(size)));
    return this.receiver.receive(payer.tenant, fileId, chunks, this.settings.maxResumableBytes);
  }

  async unlink(tx: Transaction, payer: Payer, fileId: string, size: number): Promise<void> {
    await this.ledger.charge(tx, payer, { ...storageOf(size), once: fileId });
    await this.originals.remove(tx, fileId);
  }

  /** For a file that has just been read as a link. Its source's mode may have changed meanwhile. */
  async copyIfWanted(tx: Transaction, { tenantId, sourceId, fileId, userId }: Asset): Promise<void> {
    const source = sourceId ? await this.sources.lock(tx, tenantId, sourceId, 'add') : undefined;
    if (source?.mode === 'copy')
      await this.outbox.add(tx, tenantId, { name: 'source.copy', payload: { fileId, userId } });
  }

  private async run({ tenant, payload: { fileId, userId }, signal, commit }: JobContext<'source.copy'>): Promise<void> {
    const link = await this.originals.find(fileId);
    // One with no hash is yet to be fetched, and is copied then.
    if (!link?.fileHash) return;
    const payer = { tenant, userId };
    await this.store(payer, link, until(signal, this.objects.chunks(fileKeys({ tenantId: tenant, fileId }).original)));
    await commit(async (tx) => {
      await this.unlink(tx, payer, fileId, link.size);
      await this.sourceFiles.setError(tx, link, null);
    });
  }
}
