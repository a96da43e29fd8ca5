import { LRUCache } from 'lru-cache';
import { Injectable } from '@nestjs/common';
import { awaitGates, type ServedAsset } from '#assets';
import { PipelineService } from '#ingest';
import { Database, NotFound } from '#platform';
import { AssetAccessLookup } from './asset-access-lookup.js';

/** Waits for the gates of a source's asset, whose jobs may be behind those of a whole bucket. */
@Injectable()
export class GateWaiter {
  private readonly hastened = new LRUCache<string, true>({ max: 10_000, ttl: 60_000 });

  constructor(
    private readonly database: Database,
    private readonly lookup: AssetAccessLookup,
    private readonly pipeline: PipelineService,
  ) {}

  async passed(asset: ServedAsset): Promise<ServedAsset> {
    if (asset.deliverable) return asset;
    if (!this.hastened.has(asset.id)) {
      this.hastened.set(asset.id, true);
      await this.database.transaction((tx) => this.pipeline.hasten(tx, asset));
    }
    return assertDeliverable(await awaitGates(() => this.lookup.asset(asset.id)));
  }
}

export function assertDeliverable(asset: ServedAsset): ServedAsset {
  if (asset.status === 'failed' && !asset.deliverable)
    throw new NotFound('This asset failed ingest, so it cannot be delivered');
  return asset;
}
