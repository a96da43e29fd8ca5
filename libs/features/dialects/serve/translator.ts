import { basename } from 'node:path';
import { Injectable } from '@nestjs/common';
import { awaitGates, type ServedAsset } from '#assets';
import { CachedAccessLookup, type DeliveryRequest, type Tailoring } from '#delivery';
import { BadInput, Forbidden, NotFound, type TenantId } from '#platform';
import { formatOfType } from '../urls/cloudinary/formats.js';
import { publicIdOf } from '../urls/cloudinary/public-ids.js';
import type { Edits, Overlay } from '../urls/wishes.js';
import type { DialectUrl, Naming } from './dialect-url.js';

export type Translated = Required<Pick<DeliveryRequest, 'pairs' | 'translation'>>;

/** Turns a dialect's URL into a request of delivery's, with the assets that it names. */
@Injectable()
export class Translator {
  constructor(private readonly lookup: CachedAccessLookup) {}

  /** It does not look in the tenant's sources. */
  async assetNamed(tenant: TenantId, { paths, known, accepts }: Naming): Promise<ServedAsset | undefined> {
    const at = async (path?: string): Promise<ServedAsset | undefined> => {
      const id = path && (await this.lookup.assetIdAt(tenant, path.normalize()));
      return id ? this.lookup.asset(id) : undefined;
    };
    const asset = await (known ? known(at) : at(paths[0]));
    return asset && accepts?.(asset) === false ? undefined : asset;
  }

  async translate(tenant: TenantId, url: Omit<DialectUrl, 'file'>, asset?: ServedAsset): Promise<Translated> {
    const facts = asset && { format: formatOfType(asset.mimeType) ?? '', duration: asset.media?.duration };
    const { pairs, edits, freeForm, fileName: given } = url.translate(facts);
    // These servers tell the name that a file was uploaded with only in a download.
    const isDownload = pairs.some(([key]) => key === 'download');
    const fileName = given ?? (asset?.path && !isDownload ? basename(publicIdOf(asset.path)) : undefined);
    const { verdict, tags } = url;
    // These servers end a URL at its time whether or not it is signed.
    if (pairs.some(([key, value]) => key === 'exp' && Number(value) * 1000 <= Date.now()))
      throw new Forbidden('This URL has expired');
    const tailoring = edits && (await this.tailoringOf(tenant, edits, url));
    const isVerbatim = asset && (await url.isVerbatim?.(asset));
    return { pairs, translation: { verdict, tailoring, freeForm, tags, fileName, isVerbatim } };
  }

  private async tailoringOf(
    tenant: TenantId,
    edits: Edits,
    { overlayNamed }: Pick<DialectUrl, 'overlayNamed'>,
  ): Promise<Tailoring> {
    const { overlays: names, key, ...rest } = edits;
    const overlays = new Map<string, Overlay>();
    for (const name of new Set(names)) overlays.set(name, await this.overlay(tenant, name, overlayNamed?.(name)));
    const images = [...new Set(Array.from(overlays.values(), ({ id }) => id))];
    return {
      ...rest,
      key: [key, ...images].join(),
      images,
      passesFor: (outline) => edits.passesFor(outline, overlays),
    };
  }

  /** Whether the request may show it is for delivery to say. */
  private async overlay(tenant: TenantId, name: string, naming: Naming = { paths: [] }): Promise<Overlay> {
    const found = await this.assetNamed(tenant, naming);
    if (!found) throw new NotFound(`The layer's picture ${name.slice(0, 100).toWellFormed()} was not found`);
    const { id, picture } = await awaitGates(() => this.lookup.asset(found.id));
    if (!picture) throw new BadInput(`The layer's file ${name.slice(0, 100)} is not a picture`);
    return { id, width: picture.width, height: picture.height };
  }
}
