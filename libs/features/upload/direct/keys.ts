import { randomUUID } from 'node:crypto';
import type { Caller } from '#tenants';

type Owner = Pick<Caller, 'orgId' | 'userId' | 'personal'>;

export const tusKey = (id: string): string => `tus-uploads/${id}`;
export const isTusKey = (key: string): boolean => /^tus-uploads\/[0-9a-f]{32}$/.test(key);

const prefixOf = ({ orgId, userId, personal }: Owner): string => (personal ? `${orgId}/${userId}/` : `${orgId}/`);

/** The last segment only resembles the file's name, which is kept whole in the upload's row. */
export function newKey(owner: Owner, filename: string): string {
  const safe = filename.replace(/[^\w.-]+/g, '_');
  const segment = safe.slice(-100).replace(/^\.+/, '_');
  return `${prefixOf(owner)}${randomUUID()}/${segment}`;
}

/** The key that a client means, if it could be this caller's. Who owns a resumable upload is in its row. */
export function readKey(given: string, owner: Owner, pathPrefixes: string[]): string | undefined {
  const bare = given.replace(/^\//, '');
  const inPath = pathPrefixes
    .filter((prefix) => bare.startsWith(`${prefix}/`))
    .map(({ length }) => bare.slice(length + 1));
  return [bare, tusKey(bare), ...inPath].find((key) => {
    const segments = key.slice(prefixOf(owner).length).split('/');
    const isSound = (segment: string): boolean =>
      Buffer.byteLength(segment) <= 255 && !/^\.{0,2}$/.test(segment.trim()) && !/[\\\p{Cc}]/u.test(segment);
    return (
      isTusKey(key) || (key.startsWith(prefixOf(owner)) && Buffer.byteLength(key) <= 1024 && segments.every(isSound))
    );
  });
}
