import { Injectable } from '@nestjs/common';
import { JobRegistry } from '#jobs';
import type { TenantId } from '#platform';
import { IndexWriter } from './index-writer.js';

const batchSize = 4096;
/** A worker that is told to stop waits for the end of a turn. */
const turnMs = 8000;

/** Keeps the backlog short, so that a search has little to do first. Tenants take turns, a batch each. */
@Injectable()
export class BackgroundIndexer {
  private tenant?: TenantId;

  constructor(
    private readonly writer: IndexWriter,
    handlers: JobRegistry,
  ) {
    handlers.onSchedule('keywords.index', 2, () => this.work());
  }

  private async work(): Promise<void> {
    const deadline = Date.now() + turnMs;
    let mayHaveMore = this.tenant !== undefined;
    while (Date.now() < deadline) {
      this.tenant = await this.writer.tenantAfter(this.tenant);
      if (this.tenant) {
        if ((await this.writer.applyBatch({ tenant: this.tenant }, batchSize)) === 'more') mayHaveMore = true;
      } else if (mayHaveMore) mayHaveMore = false;
      else return;
    }
  }
}
