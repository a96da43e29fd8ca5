import { LRUCache } from 'lru-cache';
import { Injectable } from '@nestjs/common';
import { assertReleased, awaitGates, isInIngest, type ServedAsset } from '#assets';
import { PipelineService } from '#ingest';
import { Database, NotFound, pollUntil } from '#platform';
import type { RenderRequest } from '../parameters/request.js';
import { AssetAccessLookup } from './asset-access-lookup.js';

const faceWaitSeconds = 10;

/** Waits for an asset's gates or faces, whose jobs may be behind those of a whole bucket. */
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
    await this.hasten(asset);
    return assertDeliverable(await awaitGates(() => this.lookup.asset(asset.id)));
  }

  /** Waits a while for the faces of a new picture, if the request needs them. */
  async withFaces(asset: ServedAsset, { tailoring }: RenderRequest): Promise<ServedAsset> {
    if (tailoring?.faces !== 'needed' || !awaitsFaces(asset)) return asset;
    const passed = await this.passed(asset);
    await this.hasten(asset);
    const found = await pollUntil(faceWaitSeconds, async () => {
      const current = assertReleased(await this.lookup.asset(asset.id));
      return awaitsFaces(current) ? undefined : current;
    });
    return found?.deliverable ? found : passed;
  }

  private async hasten(asset: ServedAsset): Promise<void> {
    if (this.hastened.has(asset.id)) return;
    this.hastened.set(asset.id, true);
    await this.database.transaction((tx) => this.pipeline.hasten(tx, asset));
  }
}

/** Ingest is still to look for its faces. */
export const awaitsFaces = (asset: ServedAsset): boolean =>
  asset.config.auto_tag && !asset.ai.faces && !asset.media && asset.pageCount === null && isInIngest(asset);

export function assertDeliverable(asset: ServedAsset): ServedAsset {
  if (asset.status === 'failed' && !asset.deliverable)
    throw new NotFound('This asset failed ingest, so it cannot be delivered');
  return asset;
}
