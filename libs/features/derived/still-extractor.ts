import { Injectable } from '@nestjs/common';
import { fileKeys, type ServedAsset } from '#assets';
import { frameAt, framesAt, framesPerRun } from '#av';
import { countPages, renderPage } from '#documents';
import { assertPageDecodable, load, opaquePixels, toJpeg, type Pixels } from '#imaging';
import { BadInput, ObjectStore, Settings } from '#platform';
import { Pdfs } from './pdfs.js';

/** A document's page, from 1, or a video's frame, in seconds. With neither, its poster. */
export interface PageOrTime {
  page?: number;
  time?: number;
}

export const pageSide = 2048;

/** Nearly all of it is dark. */
const isBlack = ({ data }: Pixels): boolean => data.filter((level) => level > 32).length < 0.02 * data.length;

/** Pictures of what is not a picture. */
@Injectable()
export class StillExtractor {
  constructor(
    private readonly settings: Settings,
    private readonly objects: ObjectStore,
    private readonly pdfs: Pdfs,
  ) {}

  /** Lends ffmpeg the address of the original, from which it reads only the ranges that it needs. */
  withAddress<Result>(asset: ServedAsset, use: (url: string) => Promise<Result>): Promise<Result> {
    return this.objects.withLink(fileKeys(asset).original, this.settings.maxTranscodeSeconds + 600, use);
  }

  /** A video's frames at these times, in order. Each run of ffmpeg decodes several, while the last run's are in use. */
  async *frames(
    asset: ServedAsset,
    times: number[],
    maxSide: number,
    signal: AbortSignal,
    pixelsPerRun?: number,
  ): AsyncIterable<Pixels> {
    const { media } = asset;
    const video = media?.video;
    if (!video) return;
    const size = framesPerRun(video, pixelsPerRun);
    const decode = async (first: number): Promise<Pixels[]> => {
      const some = times.slice(first, first + size);
      if (some.length === 0) return [];
      const limits = { seconds: this.settings.maxRenderSeconds * some.length, signal };
      const frames = await this.withAddress(asset, (url) => framesAt(url, { ...media, video }, some, maxSide, limits));
      if (frames) return frames.map((frame) => ({ ...frame, channels: 3 }));
      // A time had no frame, as where the picture ends before the sound. Asked for by itself, it gets the nearest.
      return Array.fromAsync(some, async (time) =>
        opaquePixels(await this.at(asset, { time }, maxSide, signal), maxSide),
      );
    };
    let next = decode(0);
    for (let first = 0; first < times.length; first += size) {
      const frames = await next;
      next = decode(first + size);
      // If the reader stops, nobody awaits it.
      next.catch(() => undefined);
      yield* frames;
    }
  }

  /** A little way in, and later where the video is still black there. */
  async posterTime(asset: ServedAsset, signal?: AbortSignal): Promise<number> {
    const { duration = 0 } = asset.media ?? {};
    const first = Math.min(duration / 10, 3);
    for (let time = first; time > 0 && time < Math.min(duration, 200); time *= 2)
      if (!isBlack(await opaquePixels(await this.draw(asset, { time }, 64, signal), 64))) return time;
    return first;
  }

  async at(asset: ServedAsset, moment: PageOrTime, maxSide?: number, signal?: AbortSignal): Promise<Buffer> {
    const { poster } = fileKeys(asset);
    const isPoster = (moment.page ?? 1) === 1 && moment.time === undefined && !asset.picture;
    return isPoster && (await this.objects.stat(poster))
      ? this.objects.read(poster)
      : this.draw(asset, moment, maxSide, signal);
  }

  /** As `at`, from the original even where a poster is stored. */
  async draw(asset: ServedAsset, { page, time }: PageOrTime, maxSide = 8192, signal?: AbortSignal): Promise<Buffer> {
    const { media, picture } = asset;
    const limits = { seconds: this.settings.maxRenderSeconds, signal };
    if (media) {
      if (time !== undefined && time > media.duration)
        throw new BadInput(`time must be between 0 and ${media.duration}, got ${time}`);
      const at = time ?? media.posterTime ?? (media.video ? await this.posterTime(asset, signal) : 0);
      return this.withAddress(asset, (url) => frameAt(url, media, at, maxSide, limits));
    }
    if (picture) {
      assertPage(page, asset.pageCount ?? 1);
      return this.objects.withFile(fileKeys(asset).original, async (path) => {
        await assertPageDecodable(path, page ?? 1, this.settings.maxSourcePixels);
        return toJpeg(await opaquePixels(await load(path, picture, { page }), maxSide));
      });
    }
    return this.objects.withFile(await this.pdfs.keyOf(asset, signal), async (path) => {
      const capped = { ...limits, memoryBytes: this.settings.maxDocumentMemoryBytes };
      assertPage(page, asset.pageCount ?? (await countPages(path, capped)));
      return renderPage(path, page ?? 1, Math.min(maxSide, pageSide), capped);
    });
  }
}

function assertPage(page: number | undefined, count: number): void {
  if (page && page > count) throw new BadInput(`page must be between 1 and ${count}, got ${page}`);
}
