import { createHmac, timingSafeEqual } from 'node:crypto';
import type { Pairs } from '../parameters/request.js';

function canonicalQuery(pairs: Pairs): string {
  const encode = (text: string): string => encodeURIComponent(text.toWellFormed());
  const sorted = pairs.filter(([key]) => key !== 'sig').toSorted(([a], [b]) => (a < b ? -1 : Number(a > b)));
  return sorted.map(([key, value]) => `${encode(key)}=${encode(value)}`).join('&');
}

function signatureOf(key: string, path: string, query: string): string {
  return createHmac('sha256', key).update(`${path}?${query}`).digest('hex').slice(0, 16);
}

export function sign(key: string, path: string, pairs: Pairs): { signedUrl: string; signature: string } {
  const query = canonicalQuery(pairs);
  const signature = signatureOf(key, path, query);
  return { signedUrl: `${path}?${query}${query && '&'}sig=${signature}`, signature };
}

export type Verdict = 'valid' | 'missing' | 'invalid' | 'expired';

export const valueOf = (pairs: Pairs, name: string): string | undefined => pairs.findLast(([key]) => key === name)?.[1];

/** When a URL's signature ends, in milliseconds. */
export const expiryOf = (pairs: Pairs): number => Number(valueOf(pairs, 'exp') || Infinity) * 1000;

export function verify(keys: string[], path: string, pairs: Pairs, now: number): Verdict {
  const given = valueOf(pairs, 'sig');
  if (!given) return 'missing';
  const query = canonicalQuery(pairs);
  const matches = (key: string): boolean =>
    timingSafeEqual(Buffer.from(given), Buffer.from(signatureOf(key, path, query)));
  if (!/^[0-9a-f]{16}$/.test(given) || !keys.some(matches)) return 'invalid';
  return expiryOf(pairs) > now ? 'valid' : 'expired';
}
