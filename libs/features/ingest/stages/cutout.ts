import { Injectable } from '@nestjs/common';
import { Assets, fileKeys, StoredFiles, type Asset } from '#assets';
import { Ledger, type Payer } from '#billing';
import { encodeMask } from '#imaging';
import { InferenceModels } from '#inference';
import { JobRegistry } from '#jobs';
import type { Stage, StageContext, StageResult } from '#pipeline';
import { Database, ObjectStore } from '#platform';
import { AssetInputsFactory, type AssetInputs } from '#previews/worker';

/** The mask of a picture's subject: at ingest, or when the edge first needs it. */
@Injectable()
export class Cutout implements Stage {
  private readonly underWay = new Map<string, Promise<void>>();

  constructor(
    private readonly database: Database,
    private readonly objects: ObjectStore,
    private readonly assets: Assets,
    private readonly files: StoredFiles,
    private readonly models: InferenceModels,
    private readonly ledger: Ledger,
    factory: AssetInputsFactory,
    handlers: JobRegistry,
  ) {
    handlers.onRpc('cutout.make', async ({ tenant, assetId, anonymous }) => {
      await using inputs = factory.create();
      const asset = await assets.get(tenant, assetId);
      await this.ensure(asset, inputs, { tenant, userId: asset.userId, anonymous });
      return {};
    });
  }

  /** It is charged by the file and not by the request, and the edge may be asking too, so it makes its own charge. */
  async run({ asset, inputs, payer }: StageContext): Promise<StageResult> {
    await this.ensure(asset, inputs, payer);
    return { model: this.models.cutout.name };
  }

  private async ensure(asset: Asset, inputs: AssetInputs, payer?: Payer): Promise<void> {
    if (asset.cutout) return;
    const finish = (): Promise<void> => {
      this.underWay.delete(asset.fileId);
      return this.ledger.release(this.database, asset.id, 'background_removal');
    };
    const work = this.underWay.get(asset.fileId) ?? this.make(asset, inputs, payer).finally(finish);
    this.underWay.set(asset.fileId, work);
    await work;
  }

  private async make(asset: Asset, inputs: AssetInputs, payer?: Payer): Promise<void> {
    const { tenantId: tenant, fileId, fileHash } = asset;
    const usage = { type: 'background_removal', quantity: 1, once: fileHash ?? fileId } as const;
    if (payer) await this.database.transaction((tx) => this.ledger.hold(tx, payer, asset.id, usage));
    const { values, side, name } = await this.models.cutout.run(await inputs.pixels(asset, 1536));
    await this.objects.put(fileKeys(asset).mask, await encodeMask(values, side));
    await this.database.transaction(async (tx) => {
      await this.assets.updateSharers(tx, tenant, fileId, { cutout: { model: name ?? this.models.cutout.name } });
      if (payer) await this.ledger.settle(tx, payer, usage);
    });
    // The asset may have been deleted meanwhile.
    await this.files.release(tenant, fileId);
  }
}
