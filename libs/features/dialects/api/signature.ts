import { hash } from 'node:crypto';
import { isSameSecret } from '../urls/signatures.js';
import type { Params } from './params.js';

const unsignedKeys = ['file', 'cloud_name', 'resource_type', 'api_key', 'signature'];

/** An `&` within a value is escaped, so that no parameter can be passed off as a part of another. */
export function textToSign(params: Params): string {
  const keys = Object.keys(params).filter((key) => !unsignedKeys.includes(key));
  return keys
    .sort()
    .map((key) =>
      `${key}=${[params[key]]
        .flat()
        .map((value) => (typeof value === 'string' ? value : JSON.stringify(value)))
        .join()}`.replaceAll('&', '%26'),
    )
    .join('&');
}

export const signatureOf = (text: string, secret: string, algorithm = 'sha1'): string => hash(algorithm, text + secret);

/** An account may use SHA-1 or SHA-256. */
export const isSigned = (params: Params, given: string, secret: string): boolean =>
  isSameSecret(given, signatureOf(textToSign(params), secret, given.length === 64 ? 'sha256' : 'sha1'));
