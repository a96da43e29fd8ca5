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
    const sidecar = await this.sidecars.of(asset);
    const { rating, pairs, ...found } = await this.read(await inputs.file(asset), asset.originalName, sidecar);
    // The date may have come from a name that the asset no longer has.
    const { captureDate, captureLocalTime, captureOffset } = asset;
    const kept = !found.captureDate && !sidecar && { captureDate, captureLocalTime, captureOffset };
    return {
      changes: { ...found, ...kept, exif: pairs, ...correctedFields(asset) },
      // What the tenant gave wins over what the file says, even if it was given meanwhile.
      save: (_, current) =>
        Promise.resolve({ ...correctedFields(current), ...(rating && { metadata: { rating, ...current.metadata } }) }),
    };
  }

  private read(path: string, name: string, sidecar?: string): Promise<Exif> {
    if (!sidecar) return this.reader.read(path, name);
    return withFolder(async (folder) => {
      await writeFile(join(folder, 'sidecar.xmp'), sidecar);
      return this.reader.read(path, name, join(folder, 'sidecar.xmp'));
    });
  }
}
