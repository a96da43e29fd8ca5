import { Injectable } from '@nestjs/common';
import { assertReleased, assetNotFound, Assets, fileKeys, StoredFiles } from '#assets';
import { editTask, StoredEdits, type EditStep } from '#delivery';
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
import { JobRegistry, JobStatuses, type JobContext } from '#jobs';
import { Database, ObjectStore } from '#platform';
import { ImageProvider } from './provider/provider.js';
import { longSides } from './sizes.js';
import { EditSourceLoader, type EditSource } from './edit-source-loader.js';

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

/** Makes one stored edit. */
@Injectable()
export class ImageEditor {
  constructor(
    private readonly database: Database,
    private readonly objects: ObjectStore,
    private readonly assets: Assets,
    private readonly files: StoredFiles,
    private readonly edits: StoredEdits,
    private readonly sources: EditSourceLoader,
    private readonly provider: ImageProvider,
    private readonly statuses: JobStatuses,
    handlers: JobRegistry,
  ) {
    handlers.onJob('generation.edit', {
      run: (job) => this.run(job),
      giveUp: (tx, { tenant, payload }, error, status) => edits.fail(tx, tenant, payload, { status, error }),
    });
  }

  private async run({ tenant, payload, signal, commit }: JobContext<'generation.edit'>): Promise<void> {
    const edit = await this.edits.find(tenant, payload.digest);
    if (!edit) throw assetNotFound();
    if (edit.picture) return;
    const asset = assertReleased(await this.assets.find(tenant, edit.assetId));
    await this.statuses.markAll(this.database, tenant, editTask, edit.digest, 'active');

    const { step } = edit.recipe;
    let calls = 0;
    const painter: Painter = {
      sizeFor: (shape) => this.provider.sizeFor(shape, step.tier),
      paint: (size, image, mask) => {
        calls++;
        return this.provider.edit({ prompt: promptFor(step), tier: step.tier, size, signal }, image, mask);
      },
    };
    const result = await carryOut(step, painter, await this.sources.of(asset, edit.recipe));
    await this.objects.put(fileKeys(asset).edit(edit.digest), await toPng(result));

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
    await commit((tx) => this.edits.finish(tx, tenant, edit, picture, calls === 0));
    // The asset may have been deleted meanwhile.
    await this.files.release(tenant, edit.fileId);
  }
}
