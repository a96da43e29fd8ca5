import { Injectable } from '@nestjs/common';
import type { Asset } from '#assets';
import { StillExtractor } from '#derived/worker';
import { countPages, documentLimits, hasPages, renderPage, withOfficePdf } from '#documents';
import { assertPageDecodable, keyFramesOf, load, opaquePixels, type Picture, type Pixels } from '#imaging';
import { BadInput, Settings } from '#platform';
import type { AssetInputs } from './asset-inputs.js';

export interface Sampling {
  asset: Asset;
  inputs: AssetInputs;
  maxSide: number;
  signal: AbortSignal;
  visit: (pixels: Pixels) => Promise<void>;
}

/** Goes through what an asset's URLs can show: each page, a cover, and a sample of the frames of an animation or a video. */
@Injectable()
export class ViewSampler {
  constructor(
    private readonly settings: Settings,
    private readonly stills: StillExtractor,
  ) {}

  async sample(sampling: Sampling): Promise<void> {
    const { picture, media, mimeType } = sampling.asset;
    if (picture) return this.ofPicture(sampling, picture);
    if (media) return this.ofMedia(sampling, media.video ? media.duration : 0);
    if (!hasPages(mimeType)) return;
    const path = await sampling.inputs.file(sampling.asset);
    if (mimeType === 'application/pdf') return this.ofPdf(sampling, path);
    // The stored PDF is made after the gates, and a file that is to replace another has none.
    const options = { mimeType, program: this.settings.libreoffice, ...documentLimits(this.settings, sampling.signal) };
    return withOfficePdf(path, options, (pdf) => this.ofPdf(sampling, pdf));
  }

  private async ofPicture(sampling: Sampling, picture: Picture): Promise<void> {
    const { asset, inputs, maxSide, visit } = sampling;
    await visit(await inputs.pixels(asset, maxSide));
    if (picture.frames > 1) {
      const most = this.settings.maxModerationFrames;
      for (const frame of await keyFramesOf(await inputs.file(asset), picture, { most, maxSide })) await visit(frame);
    } else if (picture.alpha) {
      // White on nothing is invisible on white, and shows with `bg=black`.
      await visit(await opaquePixels(await load(await inputs.file(asset), picture), maxSide, 'black'));
    }
    for (const page of this.pagesUpTo(asset.pageCount ?? 1).slice(1)) {
      const path = await inputs.file(asset);
      await assertPageDecodable(path, page, this.settings.maxSourcePixels);
      await visit(await opaquePixels(await load(path, picture, { page }), maxSide));
    }
  }

  /** The poster or the cover, and a frame from each second, or from each longer span of a long video. */
  private async ofMedia({ asset, maxSide, signal, visit }: Sampling, seconds: number): Promise<void> {
    await visit(await opaquePixels(await this.stills.draw(asset, {}, maxSide, signal), maxSide));
    const count = Math.min(this.settings.maxModerationFrames, Math.ceil(seconds));
    const times = Array.from({ length: count }, (_, index) => ((index + 0.5) * seconds) / count);
    for await (const pixels of this.stills.frames(asset, times, maxSide, signal)) await visit(pixels);
  }

  private async ofPdf({ maxSide, signal, visit }: Sampling, path: string): Promise<void> {
    const limits = documentLimits(this.settings, signal);
    const pageAt = async (page: number): Promise<Pixels> =>
      opaquePixels(await renderPage(path, page, maxSide, limits), maxSide);
    await visit(await pageAt(1));
    for (const page of this.pagesUpTo(await countPages(path, limits)).slice(1)) await visit(await pageAt(page));
  }

  /** A URL can show any page by itself, so none may be left out. */
  private pagesUpTo(count: number): number[] {
    const most = this.settings.maxModerationFrames;
    if (count > most) throw new BadInput(`It has ${count} pages, and moderation looks at no more than ${most}`);
    return Array.from({ length: count }, (_, index) => index + 1);
  }
}
