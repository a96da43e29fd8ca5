import { hash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import type { Asset } from '#assets';
import { DerivedFiles } from '#derived';
import type { Stage, StageContext, StageResult } from '#pipeline';
import { streamRecipe } from '#streaming';

/** In the form of a UUID, as every version is. Each try of the stage gets the same one, so the stream is charged once. */
function firstVersionOf({ id, fileId }: Asset): string {
  return hash('sha256', `${id}/${fileId}`)
    .slice(0, 32)
    .replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
}

@Injectable()
export class Stream implements Stage {
  constructor(private readonly derived: DerivedFiles) {}

  async run({ asset, payer, signal }: StageContext): Promise<StageResult> {
    await this.derived.ensure(asset, streamRecipe(asset, firstVersionOf(asset)), payer, signal);
    return {};
  }
}
