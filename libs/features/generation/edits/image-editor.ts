import { Injectable } from '@nestjs/common';
import { assertReleased, fileKeys } from '#assets';
import { pictureUsage } from '#billing';
import { MakerRunner, type Failure, type Made, type Maker, type MakerContext, type Order } from '#derived';
import {
  intersection,
  inverse,
  paintAnew,
  paintAround,
  paintChanges,
  paintInside,
  toPng,
  upscale,
  type Painter,
  type Picture,
  type Pixels,
} from '#imaging';
import { JobStatuses } from '#jobs';
import { Database, ObjectStore, type Transaction } from '#platform';
import { ImageProvider } from '../provider/provider.js';
import { longSides } from '../sizes.js';
import type { EditRecipe, EditStep } from './edit-recipes.js';
import { EditSourceLoader, type EditSource } from './edit-source-loader.js';
import { editTask } from './edits.js';

function promptFor(step: EditStep): string {
  switch (step.kind) {
    case 'instruct':
      return step.text;
    case 'remove':
      return `Remove ${step.text || 'the object in the marked area'}, and continue the background in its place. Change nothing else.`;
    case 'background':
      return `Keep the subject exactly as it is, and put it in this setting, with matching light: ${step.text}`;
    case 'fill':
      return `Extend the picture into the marked area, in the same style, light and perspective. ${step.text}`.trim();
    case 'upscale':
      return 'The same picture, sharp and finely detailed. Keep every shape, colour and position as it is.';
  }
}

async function carryOut(step: EditStep, painter: Painter, { pixels, mask, subject }: EditSource): Promise<Pixels> {
  if (step.kind === 'upscale') return upscale(painter, pixels, longSides[step.tier]);
  if (step.kind === 'fill') return paintAround(painter, pixels, step.extent);
  const matte = step.mask ? await mask(step.mask) : undefined;
  if (step.kind === 'background') {
    const around = inverse(await subject());
    return paintInside(painter, pixels, matte ? intersection(around, matte) : around, 'exact');
  }
  if (matte) return paintInside(painter, pixels, matte, 'soft');
  return step.kind === 'remove' ? paintChanges(painter, pixels) : paintAnew(painter, pixels, longSides[step.tier]);
}

/** The maker of generative edits. */
@Injectable()
export class ImageEditor implements Maker<EditRecipe> {
  constructor(
    private readonly database: Database,
    private readonly objects: ObjectStore,
    private readonly sources: EditSourceLoader,
    private readonly provider: ImageProvider,
    private readonly statuses: JobStatuses,
    runner: MakerRunner,
  ) {
    runner.register('edit', this);
  }

  async make({ tenant, asset, digest, input, signal }: MakerContext<EditRecipe>): Promise<Made> {
    assertReleased(asset);
    await this.statuses.markAll(this.database, tenant, editTask, digest, 'active');
    const { step } = input;
    let calls = 0;
    const painter: Painter = {
      sizeFor: (shape) => this.provider.sizeFor(shape, step.tier),
      paint: (size, image, mask) => {
        calls++;
        return this.provider.edit({ prompt: promptFor(step), tier: step.tier, size, signal }, image, mask);
      },
    };
    const result = await carryOut(step, painter, await this.sources.of(asset, input));
    await this.objects.put(fileKeys(asset).edit(digest), await toPng(result));

    const { width, height, channels } = result;
    const picture: Picture = {
      format: 'png',
      width,
      height,
      frames: 1,
      alpha: channels === 4,
      srgb: true,
      plain: false,
      proxies: [],
    };
    return {
      picture,
      // An edit that needed no model is free.
      usage: calls > 0 ? [pictureUsage(step.tier, digest)] : [],
      save: (tx) => this.statuses.markAll(tx, tenant, editTask, digest, 'completed'),
    };
  }

  fail(tx: Transaction, { tenant, digest }: Order, { error }: Failure): Promise<unknown> {
    return this.statuses.markAll(tx, tenant, editTask, digest, 'failed', { error });
  }
}
