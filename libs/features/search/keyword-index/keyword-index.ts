import { Injectable } from '@nestjs/common';
import { matching, type Library } from '#assets';
import { Database, pollUntil, sql, Unavailable } from '#platform';
import { bitmapOf } from './bitmap.js';
import { IndexReader, type Block } from './index-reader.js';
import { backlogOf, IndexWriter } from './index-writer.js';

/** Small, as this runs in the API. */
const batchSize = 256;
const maxWaitSeconds = 30;

interface State {
  lastChange: number | null;
  blocks: Block[];
  expired: number[];
}

/** The inverted index of each tenant's words and values, in PostgreSQL. `docs/architecture.md` describes it. */
@Injectable()
export class KeywordIndex {
  constructor(
    private readonly database: Database,
    private readonly writer: IndexWriter,
  ) {}

  /** For one search, which sees every change that was committed before it. */
  async open(library: Library): Promise<IndexReader> {
    let state = await this.stateOf(library);
    if (state.lastChange !== null) {
      await this.applyUpTo(library, state.lastChange);
      state = await this.stateOf(library);
    }
    return new IndexReader(this.database, library.tenant, state.blocks, bitmapOf(state.expired));
  }

  private stateOf(library: Library): Promise<State> {
    const { tenant } = library;
    return this.database.one(sql`
      SELECT (SELECT max(id) ${backlogOf(library)}) AS last_change,
        (SELECT coalesce(json_agg(json_build_object('block', block, 'version', version)), '[]') FROM search_block WHERE tenant_id = ${tenant}) AS blocks,
        ARRAY(SELECT number FROM search_document WHERE asset_id = ANY (ARRAY(SELECT id ${matching(tenant, { where: sql`expires_at <= now()` })}))) AS expired`);
  }

  private async applyUpTo(library: Library, last: number): Promise<void> {
    const due = sql`${backlogOf(library)} AND id <= ${last}`;
    const deadline = Date.now() + maxWaitSeconds * 1000;
    const isApplied = await pollUntil(maxWaitSeconds, async () => {
      let outcome;
      do {
        outcome = await this.writer.applyBatch(library, batchSize);
        if (outcome === 'done' || !(await this.database.exists(sql`SELECT ${due} ORDER BY id LIMIT 1`))) return true;
      } while (outcome === 'more' && Date.now() < deadline);
      return undefined;
    });
    if (isApplied) return;
    const left = await this.database.value<number>(sql`SELECT count(*) ${due}`);
    throw new Unavailable(`The search index is being built, and has ${left} changes to go`, { retryAfterSeconds: 10 });
  }
}
