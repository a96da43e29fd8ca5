import { extname } from 'node:path';
import { lookup } from 'mime-types';
import type { ServedAsset } from '#assets';
import type { Settings } from '#platform';
import type { Authorization, DeliveryRequest } from '../access/delivery-authorizer.js';
import { expiryOf } from '../access/signature.js';

/** When a URL stops working by itself: its signature ends, or its asset expires. */
export function endOf(incoming: DeliveryRequest, authorization: Authorization, asset?: ServedAsset): number {
  return Math.min(authorization.signed ? expiryOf(incoming.pairs) : Infinity, asset?.expiresAt?.getTime() ?? Infinity);
}

/** What browsers and a CDN are told. A CDN may keep a render long only where we can purge it. */
export function cachingHeaders(
  settings: Settings,
  incoming: DeliveryRequest,
  authorization: Authorization,
  asset?: ServedAsset,
): Record<string, string> & { 'cache-control': string } {
  const untilEnd = Math.max(0, Math.floor((endOf(incoming, authorization, asset) - Date.now()) / 1000));
  const left = Math.min(untilEnd, authorization.maxAge ?? Infinity);
  const browser = `max-age=${Math.min(left, settings.browserCacheSeconds)}`;
  const shared = settings.purgeUrl && asset ? `, s-maxage=${Math.min(left, settings.cdnCacheSeconds)}` : '';
  const tags = [
    ...(asset ? [`asset-${asset.id}`] : []),
    ...(asset?.sourceId ? [`source-${asset.sourceId}`] : []),
    ...authorization.tags,
  ];
  // Our own origin is the console's.
  const origins = authorization.tenant.allowedOrigins ?? [];
  const origin =
    origins.length > 0
      ? [...origins, new URL(settings.baseUrl).origin].find((allowed) => allowed === incoming.origin)
      : '*';
  const vary = [authorization.request.format === 'auto' && 'Accept', origins.length > 0 && 'Origin']
    .filter(Boolean)
    .join(', ');
  return {
    'cache-control': incoming.caller ? `private, ${browser}` : `public, ${browser}${shared}`,
    'cache-tag': tags.join(),
    'surrogate-key': tags.join(' '),
    ...(origin && { 'access-control-allow-origin': origin, 'access-control-expose-headers': '*' }),
    'x-content-type-options': 'nosniff',
    ...(vary && { vary }),
  };
}

/** A name that has no file's ending gets the original's. */
export function renamed(original: string, name?: string): string {
  return name === undefined ? original : name + (lookup(extname(name)) ? '' : extname(original));
}

export function downloadName(original: string, format: string): string {
  return `${original.replace(/\.[A-Za-z\d]{1,5}$/, '') || 'image'}.${format === 'jpeg' ? 'jpg' : format}`;
}
