import { Injectable } from '@nestjs/common';
import { fileKeys, type Asset } from '#assets';
import { WorkerRpc } from '#jobs';
import { ObjectStore, Settings } from '#platform';

/** Finds the PDF of a document. Where there is none yet, a worker makes it, and it is kept. */
@Injectable()
export class PdfLocator {
  constructor(
    private readonly settings: Settings,
    private readonly objects: ObjectStore,
    private readonly rpc: WorkerRpc,
  ) {}

  async keyOf(asset: Asset): Promise<string> {
    const { original, pdf } = fileKeys(asset);
    if (asset.mimeType === 'application/pdf') return original;
    if (await this.objects.stat(pdf)) return pdf;
    return (
      await this.rpc.ask(
        'documents',
        'document.toPdf',
        { tenant: asset.tenantId, assetId: asset.id },
        this.settings.maxDocumentSeconds + 10,
      )
    ).key;
  }
}
