import { Injectable } from '@nestjs/common';
import { Assets, matching } from '#assets';
import { PipelineService } from '#ingest';
import { JobRegistry, Outbox, type JobContext } from '#jobs';
import { BadGateway, BadInput, Database, sql, TimedOut, type Transaction } from '#platform';
import { SourceAssets } from '../files/source-assets.js';
import { SourceFileRepository } from '../files/source-file.repository.js';
import { SourceDown, type FoundFile, type Page } from '../readers/reader.js';
import { Readers } from '../readers/readers.js';
import type { Source } from '../source.js';
import { SourceRepository } from '../source.repository.js';
import { firstId, SyncRepository, type Position } from './sync.repository.js';

type Job = JobContext<'source.sync'>;
type Listing = Extract<Position, { step: 'list' }>;
/** What is left of a step, for the transaction that saves it. It gives the next position, or the sync's last word. */
type StepResult = (tx: Transaction) => Promise<Position | { message: string | null }>;

/** After this long a job ends, and leaves the rest to another, which waits for its turn. */
const turnMs = 2000;
const filesPerTransaction = 10;
const batchSize = 200;

/** A key that PostgreSQL can hold and index. One that this changes is no path, and is only named among the failures. */
function storable(file: FoundFile): FoundFile {
  const { key } = file;
  if (key.includes('\0')) return { ...file, key: key.replaceAll('\0', '\x01') };
  return Buffer.byteLength(key) > 2000
    ? { ...file, key: key.slice(0, 600).toWellFormed(), fault: 'Its name is too long' }
    : file;
}

/**
 * Brings a source's assets in line with its listing, a page at a time. Each step is saved, so a sync that is cut off goes on
 * from there. Nothing is trashed until the listing has ended, and then only what the source itself says is missing.
 */
@Injectable()
export class Syncer {
  constructor(
    private readonly database: Database,
    private readonly assets: Assets,
    private readonly pipeline: PipelineService,
    private readonly sources: SourceRepository,
    private readonly syncs: SyncRepository,
    private readonly sourceFiles: SourceFileRepository,
    private readonly sourceAssets: SourceAssets,
    private readonly readers: Readers,
    private readonly outbox: Outbox,
    handlers: JobRegistry,
  ) {
    handlers.onJob('source.sync', {
      run: (job) => this.run(job),
      giveUp: (tx, { payload }, message) =>
        syncs.update(tx, payload.sourceId, { position: null, hasFailed: true, message }),
    });
    handlers.onSchedule('sources.sync', 4, async () => {
      for (const source of await syncs.due()) await database.transaction((tx) => syncs.start(tx, source));
    });
  }

  private async run({ tenant, payload, signal, checkpoint }: Job): Promise<void> {
    const began = Date.now();
    for (let hasEnded = false; !hasEnded;) {
      const source = await this.sources.find(tenant, payload.sourceId);
      const { position } = (await this.syncs.find(payload.sourceId)) ?? {};
      if (!source || !position) return;
      const save = await this.step(source, position, signal);
      hasEnded = await checkpoint(async (tx) => {
        const next = await save(tx);
        if ('step' in next) await this.syncs.update(tx, source.id, { position: next });
        else if (await this.syncs.finish(tx, source.id, next.message)) return true;
        if (Date.now() - began < turnMs) return false;
        await this.outbox.add(tx, tenant, { name: 'source.sync', payload });
        return true;
      });
    }
  }

  private async step(source: Source, position: Position, signal: AbortSignal): Promise<StepResult> {
    switch (position.step) {
      case 'retry':
        return (tx) => this.retryUnfetched(tx, source, position.afterId);
      case 'list':
        return this.takePage(source, position, signal);
      case 'remove':
        return (tx) => this.checkUnlisted(tx, source);
    }
  }

  private async retryUnfetched(tx: Transaction, source: Source, afterId: string): ReturnType<StepResult> {
    const where = sql`source_id = ${source.id} AND status = 'failed' AND source IS NOT NULL AND trashed_at IS NULL AND id > ${afterId}`;
    const ids = await tx.column<string>(
      sql`SELECT id ${matching(source.tenantId, { where })} ORDER BY id LIMIT ${batchSize}`,
    );
    for (const id of ids) {
      const asset = await this.assets.lock(tx, source.tenantId, id);
      if (asset) await this.pipeline.resume(tx, asset);
    }
    const last = ids[batchSize - 1];
    if (last) return { step: 'retry', afterId: last };
    const copying = { sourceId: source.id, change: 'mode', afterId: firstId } as const;
    if (source.mode === 'copy')
      await this.outbox.add(tx, source.tenantId, { name: 'source.propagate', payload: copying });
    await this.sourceFiles.clearUnlisted(tx, source.id);
    return { step: 'list', lastKey: '', hasFiles: false };
  }

  private async takePage(source: Source, listing: Listing, signal: AbortSignal): Promise<StepResult> {
    const { cursor, ...page } = await this.list(source, listing.cursor, signal);
    const files = page.files.map(storable);
    const byKey = new Map(files.map((file) => [file.key, file]));
    const differing = await this.sourceFiles.differing(source.id, files);
    for (let start = 0; start < differing.length; start += filesPerTransaction) {
      signal.throwIfAborted();
      const some = differing.slice(start, start + filesPerTransaction);
      const added = some.flatMap(({ key, hasAsset }) => (hasAsset ? [] : (byKey.get(key) ?? [])));
      const changed = some.flatMap(({ key, hasAsset }) => (hasAsset ? key : []));
      await this.database.transaction((tx) => this.apply(tx, source, added, changed));
    }

    const lastKey = files.at(-1)?.key ?? listing.lastKey;
    const hasFiles = listing.hasFiles || files.length > 0;
    return async (tx) => {
      if (!cursor && !hasFiles) return { message: 'The listing was empty, so nothing was trashed' };
      await this.sourceFiles.markUnlisted(tx, source.id, [...byKey.keys()], listing.lastKey, cursor && lastKey);
      return cursor ? { step: 'list', cursor, lastKey, hasFiles } : { step: 'remove' };
    };
  }

  /** A source that is down gets one more try, and then the sync says so. */
  private async list(source: Source, cursor: string | undefined, signal: AbortSignal): Promise<Page> {
    const reader = await this.readers.of(source);
    if (!reader.list) throw new BadInput('A web server cannot be listed');
    const page = await reader.list(cursor, signal).catch((error: unknown) => {
      throw error instanceof SourceDown && !signal.aborted ? new TimedOut(error.detail, 502) : error;
    });
    if (cursor && page.cursor === cursor) throw new BadGateway('The source lists the same page again and again');
    return page;
  }

  private async apply(tx: Transaction, { id, tenantId }: Source, added: FoundFile[], changed: string[]): Promise<void> {
    const source = await this.sources.lock(tx, tenantId, id, 'add');
    if (!source || source.isDeleted) return;
    for (const key of changed) await this.sourceFiles.startCheck(tx, source, key, { isOfSync: true });
    let count = 0;
    for (const file of added) {
      const admission = await this.sourceAssets.admit(tx, source, file);
      if (admission.is === 'added') count++;
      if (admission.is === 'refused') await this.sourceFiles.refuse(tx, id, file, admission.reason);
    }
    if (count > 0) await this.syncs.count(tx, id, 'added', count);
  }

  private async checkUnlisted(tx: Transaction, source: Source): ReturnType<StepResult> {
    const keys = await this.sourceFiles.takeUnlisted(tx, source.id, batchSize);
    for (const key of keys) await this.sourceFiles.startCheck(tx, source, key, { isOfSync: true });
    return keys.length < batchSize ? { message: null } : { step: 'remove' };
  }
}
