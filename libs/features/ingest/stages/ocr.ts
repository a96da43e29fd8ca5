import { Injectable } from '@nestjs/common';
import { Pdfs } from '#derived';
import { StillExtractor } from '#derived/worker';
import { documentLimits, joinWrappedLines, renderPage, tidy, withRecognized } from '#documents';
import { opaquePixels, type Pixels } from '#imaging';
import { InferenceModels } from '#inference';
import { ObjectStore, Settings } from '#platform';
import { largeInputSide } from '../models/image-embedder.js';
import type { Stage, StageContext, StageResult } from '../pipeline/stage.js';
import { scannedPages } from '../pipeline/steps.js';

/** Reads a picture, or the pages of a document whose own text may not be all. */
@Injectable()
export class Ocr implements Stage {
  constructor(
    private readonly settings: Settings,
    private readonly objects: ObjectStore,
    private readonly pdfs: Pdfs,
    private readonly stills: StillExtractor,
    private readonly models: InferenceModels,
  ) {}

  async run(context: StageContext): Promise<StageResult> {
    const { asset, inputs, signal } = context;
    if (asset.picture) {
      return this.read(context, async (page) => {
        if (page > 1)
          return [await opaquePixels(await this.stills.draw(asset, { page }, largeInputSide, signal), largeInputSide)];
        return inputs.onEachBackground(asset, largeInputSide);
      });
    }
    const limits = documentLimits(this.settings, signal);
    return this.objects.withFile(await this.pdfs.keyOf(asset, signal), (path) =>
      this.read(context, async (page) => [
        await opaquePixels(await renderPage(path, page, largeInputSide, limits), largeInputSide),
      ]),
    );
  }

  private async read(
    { asset, signal }: StageContext,
    viewsOf: (page: number) => Promise<Pixels[]>,
  ): Promise<StageResult> {
    const { maxOcrPages } = this.settings;
    const pages = asset.picture ? [] : [...(asset.pages ?? [])];
    const scanned = scannedPages(asset);
    let unread = 0;
    for (const page of scanned.slice(0, maxOcrPages)) {
      signal.throwIfAborted();
      const readings = await Array.fromAsync(await viewsOf(page), (pixels) => this.models.ocr.run(pixels));
      for (const { text } of readings)
        pages[page - 1] = withRecognized(pages[page - 1] ?? '', joinWrappedLines(tidy(text)));
      unread += Math.min(...readings.map(({ illegibleLines }) => illegibleLines));
    }
    const notes = [
      scanned.length > maxOcrPages && `only the first ${maxOcrPages} of ${scanned.length} scanned pages were read`,
      unread > 0 &&
        `text was seen but not read, in ${unread === 1 ? 'one line' : `${unread} lines`}. It may be blurred, or in a script that is not known`,
    ];
    return {
      model: this.models.ocr.name,
      changes: { pages, ...(!asset.picture && { scannedPages: scanned }) },
      note: notes.filter(Boolean).join('; ') || undefined,
    };
  }
}
