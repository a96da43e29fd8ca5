import type { z } from 'zod';
import { decodePath, encodePath, prefixOf, type ingestConfigSchema } from '#assets';
import type { TenantId } from '#platform';

/** `url` and `prefix` end with a slash, unless the prefix is empty. */
export type Location =
  | { type: 'web'; url: string }
  | { type: 's3'; url: string; region: string; bucket: string; prefix: string }
  | { type: 'local'; root: string };

/** A bucket's keys, or the user and the password of a web server. */
export interface Credentials {
  name: string;
  secret: string;
}

/** A bucket, a web server or a local folder, whose files are a tenant's assets under `folder`. */
export interface Source {
  id: string;
  tenantId: TenantId;
  /** Owns its assets. */
  userId: string;
  folder: string;
  location: Location;
  /** Encrypted. */
  credentials: string | null;
  mode: 'link' | 'copy';
  isPublic: boolean;
  config: Partial<Omit<z.output<typeof ingestConfigSchema>, 'expires_at'>>;
  revalidateSeconds: number;
  syncEverySeconds: number | null;
  isDeleted: boolean;
  createdAt: Date;
}

/** A key is a file's name in its source, less the source's prefix, with its accents as they are there. */
export const pathOfKey = ({ folder }: Pick<Source, 'folder'>, key: string): string =>
  prefixOf(folder) + key.normalize();

/** The source whose folder is nearest to the path, and the key that the path has in it. */
export function sourceAt<One extends Pick<Source, 'folder'>>(
  sources: One[],
  path: string,
): { source: One; key: string } | undefined {
  const composed = path.normalize();
  const [source] = sources
    .filter(({ folder }) => composed.startsWith(prefixOf(folder)))
    .sort((a, b) => b.folder.length - a.folder.length);
  const depth = source?.folder ? source.folder.split('/').length : 0;
  return source && { source, key: path.split('/').slice(depth).join('/') };
}

/** The path that a file has, given its address on a web server or as `s3://bucket/key`. Sites mix `http:` and `https:`. */
export function pathOfUrl(sources: Pick<Source, 'folder' | 'location'>[], url: URL): string | undefined {
  const placeOf = ({ protocol, host, pathname }: URL): string =>
    `${protocol.replace('https', 'http')}//${host}/${decodePath(pathname.replace(/^\/|\/$/g, '')) ?? ''}`;
  const place = placeOf(url);
  const paths = sources.flatMap(({ folder, location }) => {
    if (location.type === 'local') return [];
    const root = location.type === 'web' ? location.url : `s3://${location.bucket}/${encodePath(location.prefix)}`;
    const start = `${placeOf(new URL(root)).replace(/\/$/, '')}/`;
    const path = prefixOf(folder) + place.slice(start.length);
    // A nearer source's folder may cover it, and would give another file.
    return place.startsWith(start) && place !== start && sourceAt(sources, path)?.source.folder === folder ? path : [];
  });
  return paths[0];
}
