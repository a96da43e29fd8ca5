import { z } from 'zod';
import { Forbidden, plainText } from '#platform';
import type { Caller } from '#tenants';

const maxPathBytes = 1024;

/** Why this cannot be a path, if it cannot. */
export function faultOfPath(path: string): string | undefined {
  if (Buffer.byteLength(path) > maxPathBytes) return `must be at most ${maxPathBytes} bytes`;
  if (/[\p{Cc}\\]/u.test(path) || !path.isWellFormed()) return 'must have no backslash or control character';
  const parts = path.split('/');
  if (parts.includes('')) return 'must not be empty, begin or end with a slash, or have two slashes together';
  return parts.some((part) => part === '.' || part === '..') ? 'must have no part that is . or ..' : undefined;
}

function checked(path: string, context: z.RefinementCtx): void {
  const fault = faultOfPath(path);
  if (fault) context.addIssue(fault);
}

/** An accent is one path however it is encoded, since macOS and browsers differ in that. */
export const pathSchema = plainText.normalize().superRefine(checked);

/** A slash at either end is dropped. Empty is the top. */
export const folderSchema = plainText
  .normalize()
  .overwrite((folder) => folder.replace(/^\/|\/$/g, ''))
  .superRefine((folder, context) => (folder === '' ? undefined : checked(folder, context)));

/** What the paths in a folder begin with. */
export const prefixOf = (folder: string): string => folder && `${folder}/`;

export const encodePath = (path: string): string => path.split('/').map(encodeURIComponent).join('/');

/** A part of a URL as text, or nothing if it cannot be a path. Its accents are left as they came. */
export function decodePath(encoded: string): string | undefined {
  try {
    const path = decodeURIComponent(encoded);
    return faultOfPath(path) ? undefined : path;
  } catch {
    return undefined;
  }
}

export function assertMaySetPath({ isToken, preset }: Pick<Caller, 'isToken' | 'preset'>, path: string): void {
  if (!isToken) return;
  if (preset?.folder === undefined)
    throw new Forbidden('A token can set a path only if its upload preset has a folder');
  if (!path.startsWith(prefixOf(preset.folder)))
    throw new Forbidden(`This token can set a path only under ${prefixOf(preset.folder)}`);
}
