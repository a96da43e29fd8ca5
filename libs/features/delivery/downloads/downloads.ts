import type { FastifyReply } from 'fastify';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { assetNotFound, Assets, awaitGates, originalOf, type ServedAsset } from '#assets';
import { BandwidthMeter } from '#billing';
import { Pdfs } from '#derived';
import { officeTypes } from '#documents/types';
import { BadInput, ObjectStore, sendObject, type StoredFile, type TenantId } from '#platform';

export const downloadQuerySchema = z.object({
  inline: z.stringbool().default(false).describe('`true` lets a browser show the file in place of saving it.'),
  variant: z.enum(['original', 'pdf']).default('original').describe('`pdf` converts an office or text file.'),
});

@Injectable()
export class Downloads {
  constructor(
    private readonly assets: Assets,
    private readonly objects: ObjectStore,
    private readonly pdfs: Pdfs,
    private readonly bandwidth: BandwidthMeter,
  ) {}

  async send(
    tenant: TenantId,
    id: string,
    { inline, variant }: z.output<typeof downloadQuerySchema>,
    reply: FastifyReply,
  ): Promise<void> {
    const asset = await awaitGates(() => this.assets.find(tenant, id));
    const file =
      variant === 'pdf' && asset.mimeType !== 'application/pdf' ? await this.asPdf(asset) : originalOf(asset);
    this.bandwidth.watch(reply.raw, { tenant, userId: asset.userId });
    await sendObject(reply, this.objects, file, { inline, cacheControl: 'private, no-cache' });
  }

  private async asPdf(asset: ServedAsset): Promise<StoredFile> {
    if (!officeTypes.has(asset.mimeType))
      throw new BadInput(`variant=pdf is for office and text files, and this asset is ${asset.mimeType}`);
    const key = await this.pdfs.keyOf(asset);
    const stored = await this.objects.stat(key);
    if (!stored) throw assetNotFound();
    const name = `${asset.originalName.replace(/\.\w{1,5}$/, '')}.pdf`;
    return { key, size: stored.size, version: stored.etag, mimeType: 'application/pdf', name };
  }
}
