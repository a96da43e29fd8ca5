import { Injectable } from '@nestjs/common';
import { Indexer } from '#vectors/worker';
import type { Stage, StageContext, StageResult } from '../pipeline/stage.js';

/** A stage of its own, so that while Milvus is down the vectors are kept and no model's slot waits. */
@Injectable()
export class IndexVectors implements Stage {
  constructor(private readonly indexer: Indexer) {}

  async run({ asset: { id, tenantId }, isRerun }: StageContext): Promise<StageResult> {
    return { save: await this.indexer.add(tenantId, id, isRerun) };
  }
}
