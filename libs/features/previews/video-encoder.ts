import { createReadStream } from 'node:fs';
import { mkdir, readdir, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Injectable } from '@nestjs/common';
import pLimit from 'p-limit';
import type { Asset } from '#assets';
import { encodesVideo, findH264Encoder, secondsOf, transcode, type H264Encoder, type Recipe } from '#av';
import {
  assertScratchRoom,
  BadInput,
  NoScratchRoom,
  ObjectStore,
  Settings,
  Unavailable,
  Unprocessable,
  withFolder,
} from '#platform';
import { StillExtractor } from './still-extractor.js';

export interface Encoded {
  bytes: number;
  /** Of the video that had to be encoded for a file or a stream. */
  minutes: number;
}

/** Runs ffmpeg on a stored video or recording, and stores what it writes. */
@Injectable()
export class VideoEncoder {
  private encoder?: Promise<H264Encoder>;

  constructor(
    private readonly settings: Settings,
    private readonly objects: ObjectStore,
    private readonly stills: StillExtractor,
  ) {}

  /** `marks` is a PNG to lay over every frame. Each file that is made goes under `prefix`. */
  async encode(
    asset: Asset,
    recipe: Recipe,
    prefix: string,
    signal: AbortSignal,
    marks?: Buffer | null,
  ): Promise<Encoded> {
    const { media, deliverable, stages } = asset;
    if (!deliverable && stages.probe?.status === 'pending')
      throw new Unavailable('The file is still being probed', { retryAfterSeconds: 2 });
    if (!media) throw new BadInput('The file has no picture or sound');
    if (recipe.format === 'original') await assertRoomForCopy(asset);
    return withFolder(async (work) => {
      const [folder, marksPath] = [join(work, 'made'), join(work, 'marks.png')];
      await mkdir(folder);
      if (marks) await writeFile(marksPath, marks);
      const encoder = await (this.encoder ??= findH264Encoder(this.settings.device));
      await this.stills.withAddress(asset, async (input) => {
        const job = {
          input,
          media,
          mimeType: asset.mimeType,
          recipe,
          encoder,
          folder,
          ...(marks && { marks: marksPath }),
        };
        await transcode(job, { seconds: this.settings.maxTranscodeSeconds, signal });
      });
      const sizes = await pLimit(4).map(await readdir(folder), async (name) => {
        await this.objects.write(prefix + name, createReadStream(join(folder, name)));
        return (await stat(join(folder, name))).size;
      });
      return { bytes: sizes.reduce((sum, size) => sum + size, 0), minutes: encodedMinutes(recipe, asset) };
    });
  }
}

/** A copy that could never fit is refused, or its job would fill the temporary folder again and again. */
async function assertRoomForCopy({ size }: Asset): Promise<void> {
  try {
    await assertScratchRoom(size);
  } catch (error) {
    throw error instanceof NoScratchRoom && error.isTooSmall ? new Unprocessable(error.message) : error;
  }
}

/** What is held when a transcode is ordered, and charged when it is made. */
export const encodedMinutes = (recipe: Recipe, { media }: Pick<Asset, 'media'>): number =>
  media && encodesVideo(media, recipe) ? secondsOf(recipe, media) / 60 : 0;
