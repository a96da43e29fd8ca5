import { createReadStream } from 'node:fs';
import { Injectable } from '@nestjs/common';
import { fileKeys } from '#assets';
import { documentLimits, withOfficePdf } from '#documents';
import { ObjectStore, Settings } from '#platform';
import { MakerRunner } from './maker-runner.js';
import type { Made, Maker, MakerContext } from './recipe.js';

@Injectable()
export class PdfMaker implements Maker {
  constructor(
    private readonly settings: Settings,
    private readonly objects: ObjectStore,
    runner: MakerRunner,
  ) {
    runner.register('pdf', this);
  }

  async make({ asset, signal }: MakerContext<unknown>): Promise<Made> {
    const keys = fileKeys(asset);
    const limits = documentLimits(this.settings, signal);
    const options = { mimeType: asset.mimeType, program: this.settings.libreoffice, ...limits };
    await this.objects.withFile(keys.original, (path) =>
      withOfficePdf(path, options, (pdf) => this.objects.write(keys.pdf, createReadStream(pdf))),
    );
    return {};
  }
}
