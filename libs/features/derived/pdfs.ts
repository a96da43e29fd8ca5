import { Injectable } from '@nestjs/common';
import { fileKeys, type Asset } from '#assets';
import { ObjectStore, Settings } from '#platform';
import { DerivedFiles } from './derived-files.js';
import { DerivedRepository } from './derived.repository.js';
import type { Recipe, SourceFile } from './recipe.js';

/** The PDF of a document. That of an office file is made when it is first wanted, and kept. */
@Injectable()
export class Pdfs {
  constructor(
    private readonly settings: Settings,
    private readonly objects: ObjectStore,
    private readonly derived: DerivedFiles,
    private readonly repository: DerivedRepository,
  ) {}

  async keyOf(asset: SourceFile & Pick<Asset, 'mimeType'>, signal?: AbortSignal): Promise<string> {
    const { original, pdf } = fileKeys(asset);
    if (asset.mimeType === 'application/pdf') return original;
    if (await this.objects.stat(pdf)) return pdf;
    // Time for a conversion that is ahead, and for a second try of this one.
    const seconds = 3 * (this.settings.maxDocumentSeconds + 10);
    const recipe: Recipe = {
      kind: 'pdf',
      digest: `pdf/${asset.fileId}`,
      queue: 'documents',
      isExpress: true,
      isOnePerFile: true,
      wait: { seconds, message: 'The PDF is still being made. Ask again', retryAfterSeconds: 10 },
    };
    await this.repository.forget(asset.tenantId, recipe.digest);
    await this.derived.ensure(asset, recipe, undefined, signal);
    return pdf;
  }
}
