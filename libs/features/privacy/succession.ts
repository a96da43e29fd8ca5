import { Injectable } from '@nestjs/common';
import { Assets, Sidecars, uncorrected } from '#assets';
import { FaceRepository } from '#faces';
import { PipelineService } from '#ingest';
import type { TenantId, Transaction } from '#platform';

/** Before each owner had an asset, another user's upload could be answered with this user's. Such an asset outlives its owner. */
@Injectable()
export class Succession {
  constructor(
    private readonly assets: Assets,
    private readonly sidecars: Sidecars,
    private readonly faces: FaceRepository,
    private readonly pipeline: PipelineService,
  ) {}

  /** Each of these locked assets that someone else uploaded too becomes theirs, as they described it. Gives the ids of those. */
  async passOn(tx: Transaction, tenant: TenantId, ids: string[]): Promise<string[]> {
    const heirs = await this.assets.takeHeirs(tx, ids);
    for (const { assetId, ...theirs } of heirs) {
      await this.faces.clearNames(tx, tenant, assetId);
      await this.sidecars.remove(tx, tenant, assetId);
      const { ai, config } = await this.assets.update(tx, tenant, assetId, { ...theirs, title: null });
      const asset = await this.assets.update(tx, tenant, assetId, {
        ai: { ...ai, faces: ai.faces?.map((face) => ({ ...face, name: null })) },
        config: { ...config, render_on_upload: undefined },
      });
      // The date may be from the name that the erased user gave the file.
      if (asset.corrections ?? asset.captureDate)
        await this.pipeline.request(tx, asset, { stages: ['exif', 'locate'], changes: uncorrected });
    }
    return heirs.map(({ assetId }) => assetId);
  }
}
