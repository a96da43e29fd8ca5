import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { assertReleased, assetNotFound, Assets, awaitGates, originalOf, parseAssetId } from '#assets';
import { BadInput, ObjectLinks, Settings, type TenantId } from '#platform';
import { defaultUserOf, Tenants, type Caller } from '#tenants';
import { DeliveryAuthorizer } from '../access/delivery-authorizer.js';
import { sign } from '../access/signature.js';
import { pairsOf, parseRequest } from '../parameters/request.js';
import { assetOfPath, ownPath, parseMediaPath } from './own-urls.js';

export const signDeliverySchema = z.object({
  urlPath: z
    .string()
    .max(2000)
    .describe(
      "`/render/{id}`, `/media/{slug}/{path}`, `/v1/assets/{id}/render` or `/v1/seo/{id}/{name}`. On the organization's own hosts, `/{path}`.",
    ),
  queryParams: z
    .record(z.string(), z.unknown())
    .describe('The render parameters, and `exp` for a signature that ends.'),
});
export const signedDeliverySchema = z.object({
  signedUrl: z.string().describe('A path and query.'),
  signature: z.string(),
});

export const signOriginalSchema = z.object({
  asset_id: z.string(),
  transform: z.record(z.string(), z.unknown()).optional().describe('Not used: the link is to the original.'),
  expires: z.coerce.number().int().min(1).max(604_800).default(3600).describe('Seconds, up to seven days.'),
  download: z.boolean().default(false).describe('Has a browser save the file in place of showing it.'),
});
export const signedOriginalSchema = z.object({ url: z.string(), expiresAt: z.iso.datetime() });

@Injectable()
export class Signer {
  constructor(
    private readonly settings: Settings,
    private readonly assets: Assets,
    private readonly tenants: Tenants,
    private readonly links: ObjectLinks,
    private readonly authorizer: DeliveryAuthorizer,
  ) {}

  async signDelivery(
    caller: Caller,
    id: string,
    { urlPath, queryParams }: z.output<typeof signDeliverySchema>,
  ): Promise<z.output<typeof signedDeliverySchema>> {
    const [asset, tenant] = await Promise.all([this.assets.get(caller.tenant, id), this.tenants.find(caller.tenant)]);
    if (asset.trashedAt || !tenant) throw assetNotFound();
    // Parsing encodes the path as a client will send it.
    const url = URL.parse(urlPath, 'http://path');
    const path = url ? (ownPath(url, this.settings) ?? url.pathname) : '';
    const isAssetsPath = (urlPath: string): boolean => {
      const named = parseMediaPath(urlPath);
      return named?.slug === tenant.slug && named.path?.normalize() === asset.path;
    };
    // On a tenant's own host, the edge puts this before a path.
    const hidden = !assetOfPath(path) && isAssetsPath(`/media/${tenant.slug}${path}`) ? `/media/${tenant.slug}` : '';
    const isByPath = isAssetsPath(hidden + path);
    if (!url || !(isByPath || assetOfPath(path) === id))
      throw new BadInput(`urlPath must be a delivery path of this asset, such as /render/${id}`);
    // An end user may give up a path, which another's asset may then get.
    const isOfEndUser = caller.confinedTo !== undefined || asset.userId !== defaultUserOf(tenant);
    const binding = isByPath && isOfEndUser ? { asset: id } : {};
    const pairs = [...new Map([...url.searchParams, ...pairsOf({ ...queryParams, ...binding })])];
    parseRequest(pairs);
    // The edge trusts a signature, so whose assets the parameters name is checked now.
    if (caller.confinedTo) await this.authorizer.admit(tenant, { pairs, caller }, 'valid');
    const { signedUrl, signature } = sign(tenant.signingKey, hidden + path, pairs);
    return { signedUrl: signedUrl.slice(hidden.length), signature };
  }

  async signOriginal(
    tenant: TenantId,
    { asset_id, expires, download }: z.output<typeof signOriginalSchema>,
  ): Promise<z.output<typeof signedOriginalSchema>> {
    const id = parseAssetId(asset_id);
    const { key, name, mimeType } = originalOf(assertReleased(await awaitGates(() => this.assets.find(tenant, id))));
    // What could run script is only ever a download.
    const harmless = /^(image\/(?!svg)|video\/|audio\/|application\/pdf$|text\/plain$)/.test(mimeType);
    return {
      url: await this.links.download(id, key, expires, { mimeType, name, inline: harmless && !download }),
      expiresAt: new Date(Date.now() + expires * 1000).toISOString(),
    };
  }
}
