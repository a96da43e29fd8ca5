import { createHmac, hash, timingSafeEqual } from 'node:crypto';

export const isSameSecret = (given: string, expected: string): boolean =>
  timingSafeEqual(hash('sha256', given, 'buffer'), hash('sha256', expected, 'buffer'));

/** A short one is of SHA-1, unless the account has chosen SHA-256. */
export function cloudinarySignatures(text: string, secret: string): string[] {
  const long = hash('sha256', text + secret, 'base64url').slice(0, 32);
  return [hash('sha1', text + secret, 'base64url').slice(0, 8), long.slice(0, 8), long];
}

export const imgixSignature = (pathAndQuery: string, token: string): string => hash('md5', token + pathAndQuery);

/** imgproxy can be set to cut its signatures short. Fewer bytes than this could be guessed. */
const leastImgproxyBytes = 8;

export function isImgproxySignature(given: string, path: string, key: string, salt: string): boolean {
  const bytes = Buffer.from(given, 'base64url');
  const expected = createHmac('sha256', Buffer.from(key, 'hex')).update(Buffer.from(salt, 'hex')).update(path).digest();
  const isWhole = bytes.length >= leastImgproxyBytes && bytes.length <= expected.length;
  return (
    isWhole && isSameSecret(given.replace(/={1,2}$/, ''), expected.subarray(0, bytes.length).toString('base64url'))
  );
}
