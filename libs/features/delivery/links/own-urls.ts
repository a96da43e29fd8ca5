import { decodePath } from '#assets';
import { isUuid, type Settings } from '#platform';

export const edgePath = (assetId: string): string => `/render/${assetId}`;

/** The asset that a delivery path names, in its API or its edge form. */
export function assetOfPath(path: string): string | undefined {
  const match = /^\/(?:render\/([^/]+)|v1\/assets\/([^/]+)\/render|v1\/seo\/([^/]+)\/[^/]+)\/?$/.exec(path);
  const id = match?.slice(1).find(Boolean);
  return id && isUuid(id) ? id.toLowerCase() : undefined;
}

/** The parts of `/media/{slug}/{path}`. The path is missing if it cannot be one. */
export function parseMediaPath(urlPath: string): { slug: string; path?: string } | undefined {
  const [, slug, encoded = ''] = /^\/media\/([\w-]+)\/(.*)$/s.exec(urlPath) ?? [];
  return slug === undefined ? undefined : { slug, path: decodePath(encoded) };
}

/** The path of one of our own URLs, as the API or the edge would see it. */
export function ownPath(url: URL, { baseUrl, cdnUrl }: Pick<Settings, 'baseUrl' | 'cdnUrl'>): string | undefined {
  const address = url.origin + url.pathname;
  const root = [cdnUrl, baseUrl]
    .map((own) => new URL(own).href.replace(/\/$/, ''))
    .find((own) => address.startsWith(`${own}/`));
  return root && address.slice(root.length);
}
