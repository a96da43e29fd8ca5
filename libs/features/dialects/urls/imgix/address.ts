import { decodePath } from '#assets';
import { decoded } from '../values.js';

/** An imgix URL, from after its host. */
export interface ImgixAddress {
  /** It is missing if it cannot be a path, or if the URL fetches. */
  path?: string;
  fetched?: string;
  /** Decoded, without `s`. */
  parameters: [key: string, value: string][];
  signature?: { given: string; covers: string };
}

/** `path` begins with a slash, and both parts are as they were sent. */
export function parseImgixAddress(path: string, query: string): ImgixAddress {
  const parts = query.split('&').filter(Boolean);
  const given = parts.findLast((part) => part.startsWith('s='))?.slice(2);
  const others = parts.filter((part) => !part.startsWith('s=')).join('&');
  const parameters = Array.from(new URLSearchParams(others), ([key, value]): [string, string] =>
    key.endsWith('64') ? [key.slice(0, -2), Buffer.from(value, 'base64url').toString()] : [key, value],
  );
  const signature = given ? { given, covers: path + (others && `?${others}`) } : undefined;
  const name = path.slice(1);
  const file = /^https?(:|%3A)/i.test(name) ? { fetched: decoded(name) } : { path: decodePath(name) };
  return { ...file, parameters, signature };
}
