import { hash } from 'node:crypto';
import type { ServedAsset } from '#assets';
import type { Settings } from '#platform';
import type { Authorization } from '../access/delivery-authorizer.js';
import { isRemote } from '../parameters/layers.js';

/** Raise it when a change to the engine should replace the renders that are cached. */
const engineVersion = 1;

/** An overlay is named by its asset, whose file can be replaced. */
const filesOf = ({ overlays }: Authorization): string[] => Array.from(overlays.values(), ({ fileId }) => fileId);

/** What comes from another server is kept only for a while, since it may change there. */
function digestOf({ fetchCacheSeconds }: Settings, key: unknown[], hasRemotePart: boolean): string {
  const period = hasRemotePart && Math.floor(Date.now() / 1000 / fetchCacheSeconds);
  return hash('sha256', JSON.stringify([engineVersion, period, key])).slice(0, 32);
}

/** Names what is made of an asset's file by this plan. */
export function digestOfAsset(
  settings: Settings,
  asset: ServedAsset,
  authorization: Authorization,
  plan: unknown[],
): string {
  const key = [asset.fileId, ...plan, ...filesOf(authorization)];
  return digestOf(settings, key, authorization.request.images.some(isRemote));
}

export function digestOfRemote(settings: Settings, url: URL, authorization: Authorization, plan: unknown[]): string {
  return digestOf(settings, [url.href, ...plan, ...filesOf(authorization)], true);
}
