import { createReadStream } from 'node:fs';
import { Injectable } from '@nestjs/common';
import { Assets, fileKeys, StoredFiles, type Asset } from '#assets';
import { documentLimits, withOfficePdf } from '#documents';
import { JobRegistry } from '#jobs';
import { ObjectStore, Settings } from '#platform';

/** Makes and keeps the PDF of an office file. */
@Injectable()
export class PdfConverter {
  constructor(
    private readonly settings: Settings,
    private readonly objects: ObjectStore,
    private readonly files: StoredFiles,
    assets: Assets,
    handlers: JobRegistry,
  ) {
    handlers.onRpc('document.toPdf', async ({ tenant, assetId }) => ({
      key: await this.ensure(await assets.get(tenant, assetId)),
    }));
  }

  /** Gives its key. */
  async ensure(asset: Asset, signal?: AbortSignal): Promise<string> {
    const keys = fileKeys(asset);
    if (await this.objects.stat(keys.pdf)) return keys.pdf;
    const options = {
      mimeType: asset.mimeType,
      program: this.settings.libreoffice,
      ...documentLimits(this.settings, signal),
    };
    await this.objects.withFile(keys.original, (path) =>
      withOfficePdf(path, options, (pdf) => this.objects.write(keys.pdf, createReadStream(pdf))),
    );
    // The asset may have been deleted meanwhile.
    await this.files.release(asset.tenantId, asset.fileId);
    return keys.pdf;
  }
}
