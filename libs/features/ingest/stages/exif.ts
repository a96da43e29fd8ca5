import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { correctedFields, Sidecars } from '#assets';
import { ExifReader, type Exif } from '#exif';
import { withFolder } from '#platform';
import type { Stage, StageContext, StageResult } from '../pipeline/stage.js';

/** Capture time, camera, position, rating, captions and the raw tags. */
@Injectable()
export class ReadExif implements Stage, OnApplicationShutdown {
  private readonly reader = new ExifReader();

  constructor(private readonly sidecars: Sidecars) {}

  onApplicationShutdown(): Promise<void> {
    return this.reader.close();
  }

  async run({ asset, inputs }: StageContext): Promise<StageResult> {
    const { rating, pairs, ...found } = await this.read(await inputs.file(asset), await this.sidecars.of(asset));
    return {
      changes: { ...found, exif: pairs, ...correctedFields(asset) },
      // What the tenant gave wins over what the file says, even if it was given meanwhile.
      save: (_, current) =>
        Promise.resolve({ ...correctedFields(current), ...(rating && { metadata: { rating, ...current.metadata } }) }),
    };
  }

  private read(path: string, sidecar?: string): Promise<Exif> {
    if (!sidecar) return this.reader.read(path);
    return withFolder(async (folder) => {
      await writeFile(join(folder, 'sidecar.xmp'), sidecar);
      return this.reader.read(path, join(folder, 'sidecar.xmp'));
    });
  }
}
