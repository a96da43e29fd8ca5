import type { ServedAsset } from '#assets';
import type { TenantId } from '#platform';

export interface PathRequest {
  tenant: TenantId;
  /** With its accents as the URL has them. */
  path: string;
  /** Throws if the request would be refused for an asset that is private, or one that is not. */
  admit: (isPrivate: boolean) => Promise<void>;
  /** Of the request. Whatever was fetched for it is kept until these are disposed of. */
  resources: DisposableStack;
}

export interface Freshness {
  /** The asset may have another file now, or be gone. */
  hasChanged: boolean;
  /** The longest that a cache may keep what is made of it. */
  maxAge?: number;
}

/** What the edge asks of a tenant's sources. `sources` provides it. */
export abstract class SourceDelivery {
  /** For a path that no asset has. Gives the id of the asset that is made for it, if a source has such a file. */
  abstract discover(request: PathRequest): Promise<string | undefined>;
  /** The path of the file with this address, if it lies in one of the tenant's sources. */
  abstract pathOf(tenant: TenantId, url: URL): Promise<string | undefined>;
  abstract revalidate(asset: ServedAsset): Promise<Freshness>;
  /** After `OriginalChanged`: waits a while for the asset to be brought in line with its source. */
  abstract awaitCheck(asset: ServedAsset): Promise<void>;
}
