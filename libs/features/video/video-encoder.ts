import { createReadStream } from 'node:fs';
import { mkdir, readdir, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Injectable } from '@nestjs/common';
import pLimit from 'p-limit';
import type { Asset } from '#assets';
import { encodesVideo, findH264Encoder, secondsOf, transcode, type H264Encoder, type VideoRecipe } from '#av';
import type { Usage } from '#billing';
import { StillExtractor } from '#derived/worker';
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

/** Runs ffmpeg on a stored video or recording, and stores what it writes. */
@Injectable()
export class VideoEncoder {
  private encoder?: Promise<H264Encoder>;

  constructor(
    private readonly settings: Settings,
    private readonly objects: ObjectStore,
    private readonly stills: StillExtractor,
  ) {}

  /** `marks` is a PNG to lay over every frame. Each file that is made goes under `prefix`. Gives their size. */
  async encode(
    asset: Asset,
    recipe: VideoRecipe,
    prefix: string,
    signal: AbortSignal,
    marks?: Buffer | null,
  ): Promise<number> {
    const { media, deliverable, stages } = asset;
    if (!deliverable && stages.probe?.status === 'pending')
      throw new Unavailable('The file is still being probed', { retryAfterSeconds: 2 });
    if (!media) throw new BadInput('The file has no picture or sound');
    if (recipe.format === 'original') await assertRoomForCopy(asset);
    return withFolder(async (work) => {
      const folder = join(work, 'made');
      const marksPath = join(work, 'marks.png');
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
      return sizes.reduce((sum, size) => sum + size, 0);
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

/** A render, and the minutes of video that have to be encoded. A copy for the file's plain URL is free. */
export function transcodePrice(recipe: VideoRecipe, { media }: Pick<Asset, 'media'>): Usage[] {
  if (recipe.format === 'original') return [];
  const minutes = media && encodesVideo(media, recipe) ? secondsOf(recipe, media) / 60 : 0;
  const render: Usage = { type: 'render', quantity: 1 };
  return minutes > 0 ? [render, { type: 'hls_transcode', quantity: minutes }] : [render];
}
