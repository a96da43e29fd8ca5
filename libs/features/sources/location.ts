import { unescape } from 'node:querystring';
import { BadInput } from '#platform';
import type { SourcePatch } from './schemas.js';
import type { Credentials, Location } from './source.js';

interface Located {
  location: Exclude<Location, { type: 'local' }>;
  /** Null if it has none, and absent if those that it had are to stay. */
  credentials?: Credentials | null;
}

/** It ends with a slash, or `/img` would reach `/img-private` too. */
const folderAt = ({ origin, pathname }: URL): string => origin + pathname.replace(/\/?$/, '/');

/** Where a request says that a source is, over where it was. Nothing if it says nothing of that. */
export function locate({ url, s3 }: Pick<SourcePatch, 'url' | 's3'>, before?: Location): Located | undefined {
  if (url !== undefined && s3) throw new BadInput('Give only one of url and s3');
  if (url === undefined && !s3) return undefined;
  if (before && before.type !== (s3 ? 's3' : 'web'))
    throw new BadInput('A source cannot become one of another kind. Make a new one');
  if (s3) return bucketAt(s3, before?.type === 's3' ? before : undefined);
  const address = new URL(url ?? '');
  const location = { type: 'web', url: folderAt(address) } as const;
  if (address.username)
    return { location, credentials: { name: unescape(address.username), secret: unescape(address.password) } };
  // An answer shows the address without its password, and may be sent back as it is. No other server gets that password.
  return before?.type === 'web' && new URL(before.url).origin === address.origin
    ? { location }
    : { location, credentials: null };
}

function bucketAt(given: NonNullable<SourcePatch['s3']>, before?: Extract<Location, { type: 's3' }>): Located {
  const { accessKey, secretKey, ...place } = given;
  if ((accessKey === undefined) !== (secretKey === undefined))
    throw new BadInput('s3: give both accessKey and secretKey, or neither for a public bucket');
  const {
    bucket = '',
    prefix = '',
    region = 'us-east-1',
    url = `https://s3.${region}.amazonaws.com`,
  } = { ...before, ...place };
  return {
    location: { type: 's3', url: folderAt(new URL(url)), region, bucket, prefix },
    credentials: accessKey && secretKey ? { name: accessKey, secret: secretKey } : undefined,
  };
}
