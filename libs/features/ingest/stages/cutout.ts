import { Injectable } from '@nestjs/common';
import { Assets, fileKeys } from '#assets';
import { Cutouts, cutoutUsage, MakerRunner, type Made, type Maker, type MakerContext } from '#derived';
import { encodeMask } from '#imaging';
import { InferenceModels } from '#inference';
import { ObjectStore } from '#platform';
import { AssetInputsFactory } from '../inputs/asset-inputs.js';
import type { Stage, StageContext, StageResult } from '../pipeline/stage.js';

/** The stage, and the maker of every cutout, since both belong to the workers of the `cutout` queue. */
@Injectable()
export class Cutout implements Stage, Maker {
  constructor(
    private readonly objects: ObjectStore,
    private readonly assets: Assets,
    private readonly cutouts: Cutouts,
    private readonly models: InferenceModels,
    private readonly inputs: AssetInputsFactory,
    runner: MakerRunner,
  ) {
    runner.register('cutout', this);
  }

  async run({ asset, payer, signal }: StageContext): Promise<StageResult> {
    await this.cutouts.keyOf(asset, payer, signal);
    return { model: this.models.cutout.name };
  }

  async make({ asset }: MakerContext<unknown>): Promise<Made> {
    await using inputs = this.inputs.create();
    const { values, side, name } = await this.models.cutout.run(await inputs.pixels(asset, 1536));
    await this.objects.put(fileKeys(asset).mask, await encodeMask(values, side));
    const cutout = { model: name ?? this.models.cutout.name };
    return {
      usage: [cutoutUsage(asset)],
      save: (tx) => this.assets.updateSharers(tx, asset.tenantId, asset.fileId, { cutout }),
    };
  }
}
