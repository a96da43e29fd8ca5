import { randomUUID } from 'node:crypto';
import { createReadStream, createWriteStream } from 'node:fs';
import { open, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { Injectable } from '@nestjs/common';
import { fileKeys, type Asset } from '#assets';
import { spansOf } from '#av';
import { StillExtractor } from '#derived/worker';
import { load, opaquePixels, proxyFor, type Pixels } from '#imaging';
import { assertScratchRoom, ObjectStore } from '#platform';
import { smallFileBytes } from '../pipeline/steps.js';

export interface Frame {
  pixels: Pixels;
  /** The part of a video that it stands for. */
  span?: { start: number; end: number };
}

export interface FrameDecoding {
  maxSide: number;
  /** How many of the video's pixels one ffmpeg decodes together, which sets its memory. */
  pixelsPerRun?: number;
}

const brightnessOf = ({ data }: Pixels): number => data.reduce((sum, level) => sum + level, 0) / data.length;

/** One asset's file and pixels for the length of a job, so that its stages fetch and decode them once. */
export class AssetInputs implements AsyncDisposable {
  private readonly path = join(tmpdir(), `safelight-${randomUUID()}`);
  private fetched?: Promise<string>;
  /** By the side of the square that they were fitted into. */
  private readonly decoded = new Map<number, Promise<Pixels>>();

  constructor(
    private readonly objects: ObjectStore,
    private readonly stills: StillExtractor,
  ) {}

  /** The path of a copy of the original. */
  file(asset: Asset): Promise<string> {
    return (this.fetched ??= this.fetch(asset));
  }

  async *chunks(asset: Asset): AsyncIterable<Buffer> {
    if (asset.size > smallFileBytes) yield* this.objects.chunks(fileKeys(asset).original);
    else yield* createReadStream(await this.file(asset), { highWaterMark: 1024 ** 2 });
  }

  async head(asset: Asset, maxBytes: number): Promise<Buffer> {
    const length = Math.min(asset.size, maxBytes);
    if (asset.size > smallFileBytes) return this.objects.read(fileKeys(asset).original, { start: 0, end: length - 1 });
    await using file = await open(await this.file(asset));
    const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(length), 0, length, 0);
    return buffer.subarray(0, bytesRead);
  }

  /** What models look at: the picture, or the poster of a video or a document, as RGB within a square of `maxSide`. */
  pixels(asset: Asset, maxSide: number): Promise<Pixels> {
    const known = this.decoded.get(maxSide);
    if (known) return known;
    const larger = [...this.decoded].find(([side]) => side > maxSide)?.[1];
    const pixels = larger?.then((source) => opaquePixels(source, maxSide)) ?? this.decode(asset, maxSide);
    this.decoded.set(maxSide, pixels);
    return pixels;
  }

  /** As `pixels`, and also on black if that looks different: white on nothing is invisible on white. */
  async onEachBackground(asset: Asset, maxSide: number): Promise<Pixels[]> {
    const onWhite = await this.pixels(asset, maxSide);
    if (!asset.picture?.alpha) return [onWhite];
    const onBlack = await this.decode(asset, maxSide, 'black');
    // Many files have an alpha channel, and use it for no more than their corners.
    return brightnessOf(onWhite) - brightnessOf(onBlack) > 5 ? [onWhite, onBlack] : [onWhite];
  }

  /** Lets later stages start from pixels that one has decoded anyway. They must hold the whole picture at `maxSide`. */
  async provide(pixels: Pixels, maxSide: number): Promise<void> {
    this.decoded.set(maxSide, Promise.resolve(await opaquePixels(pixels, maxSide)));
  }

  /** A frame from the middle of each span of a video. Of anything else, its one picture. */
  async *frames(asset: Asset, maxSide: number, signal: AbortSignal): AsyncIterable<Frame> {
    if (!asset.media?.video) {
      yield { pixels: await this.pixels(asset, maxSide) };
      return;
    }
    const wanted = spansOf(asset.media.duration).map((span) => ({ span, time: (span.start + span.end) / 2 }));
    for await (const { pixels, span } of this.framesAt(asset, wanted, { maxSide }, signal)) yield { pixels, span };
  }

  /** Each of these, with a video's frame at its time. */
  async *framesAt<Wanted extends { time: number }>(
    asset: Asset,
    wanted: Wanted[],
    { maxSide, pixelsPerRun }: FrameDecoding,
    signal: AbortSignal,
  ): AsyncIterable<Wanted & { pixels: Pixels }> {
    const left = [...wanted];
    const times = wanted.map(({ time }) => time);
    for await (const pixels of this.stills.frames(asset, times, maxSide, signal, pixelsPerRun)) {
      const next = left.shift();
      if (next) yield { ...next, pixels };
    }
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.clear();
  }

  /** For when the asset has got another file. */
  async clear(): Promise<void> {
    this.decoded.clear();
    if (!this.fetched) return;
    await Promise.allSettled([this.fetched]);
    this.fetched = undefined;
    await rm(this.path, { force: true });
  }

  private async fetch(asset: Asset): Promise<string> {
    await assertScratchRoom(asset.size);
    const copy = createWriteStream(this.path, { flags: 'wx', mode: 0o600 });
    await pipeline(this.objects.chunks(fileKeys(asset).original), copy);
    return this.path;
  }

  private async decode(asset: Asset, maxSide: number, background?: string): Promise<Pixels> {
    const { picture } = asset;
    if (!picture) return opaquePixels(await this.stills.at(asset, {}), maxSide);
    const proxy = proxyFor(picture, maxSide / Math.max(picture.width, picture.height));
    const source = proxy ? this.objects.read(fileKeys(asset).proxy(proxy.name)) : load(await this.file(asset), picture);
    return opaquePixels(await source, maxSide, background);
  }
}

@Injectable()
export class AssetInputsFactory {
  constructor(
    private readonly objects: ObjectStore,
    private readonly stills: StillExtractor,
  ) {}

  create(): AssetInputs {
    return new AssetInputs(this.objects, this.stills);
  }
}
