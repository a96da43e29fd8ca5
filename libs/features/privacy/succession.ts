import { Injectable } from '@nestjs/common';
import { Assets, Sidecars, uncorrected, type Asset } from '#assets';
import { FaceRepository } from '#faces';
import { PipelineService } from '#ingest';
import { sql, type TenantId, type Transaction } from '#platform';

type Heir = Pick<Asset, 'userId' | 'keyId' | 'originalName' | 'tags' | 'metadata'> & { assetId: string };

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
    const heirs = await tx.rows<Heir>(sql`
      DELETE FROM asset_uploader WHERE (asset_id, user_id) IN (
        SELECT DISTINCT ON (asset_id) asset_id, user_id FROM asset_uploader WHERE asset_id = ANY (${ids}) ORDER BY asset_id, created_at)
      RETURNING asset_id, user_id, key_id, original_name, tags, metadata`);
    for (const { assetId, ...theirs } of heirs) {
      await this.faces.clearNames(tx, tenant, assetId);
      await this.sidecars.remove(tx, tenant, assetId);
      const { ai, config } = await this.assets.update(tx, tenant, assetId, { ...theirs, title: null });
      const asset = await this.assets.update(tx, tenant, assetId, {
        ai: { ...ai, faces: ai.faces?.map((face) => ({ ...face, name: null })) },
        config: { ...config, render_on_upload: undefined },
      });
      if (asset.corrections)
        await this.pipeline.request(tx, asset, { stages: ['exif', 'locate'], changes: uncorrected });
    }
    return heirs.map(({ assetId }) => assetId);
  }
}
