import { Injectable } from '@nestjs/common';
import type { StageContext, StageResult } from '#ingest';
import { BadInput, Settings } from '#platform';
import { Deduplication, FileFetcher } from '#upload/worker';
import { digestOf, until } from '../readers/reader.js';
import { SourceRepository } from '../source.repository.js';
import { LinkedOriginals } from './linked-originals.js';
import { OriginalCopier } from './original-copier.js';

/** The `fetch` stage of a source's asset: the first whole reading of its original, which gives its hash and may make its copy. */
@Injectable()
export class LinkedFetch {
  constructor(
    private readonly settings: Settings,
    private readonly sources: SourceRepository,
    private readonly originals: LinkedOriginals,
    private readonly copier: OriginalCopier,
    private readonly deduplication: Deduplication,
    fetcher: FileFetcher,
  ) {
    fetcher.onLinked({ run: (context) => this.fetch(context) });
  }

  private async fetch({ asset, inputs, signal }: StageContext): Promise<StageResult> {
    const { tenantId: tenant, userId, fileId } = asset;
    const source = asset.sourceId ? await this.sources.find(tenant, asset.sourceId) : undefined;
    const isCopied = source?.mode === 'copy';
    const payer = { tenant, userId };
    const chunks = until(signal, inputs.chunks(asset));
    const { fileHash, size } = await (isCopied
      ? this.copier.store(payer, asset, chunks)
      : digestOf(chunks, this.settings.maxResumableBytes));
    if (size === 0) throw new BadInput('The file is empty');
    return {
      changes: { fileHash, size, source: null },
      save: async (tx) => {
        await this.deduplication.assertNotBlocked(tx, tenant, fileHash, userId);
        if (isCopied) return this.copier.unlink(tx, payer, fileId, size);
        await this.originals.update(tx, fileId, { fileHash, size });
        await this.copier.copyIfWanted(tx, asset);
      },
    };
  }
}
