import { BadInput } from '#platform';
import { decoded } from '../values.js';

/** An imgproxy URL, from after its host. */
export interface ImgproxyAddress {
  /** Each is a name with its arguments. */
  options: string[][];
  /** A URL, or a name that imgproxy would have put its base URL before. */
  source: string;
  extension?: string;
  signature: { given: string; covers: string };
}

export function parseImgproxyAddress(path: string): ImgproxyAddress {
  const [given = '', ...rest] = path.split('/');
  // Proxies merge the two slashes of the scheme, and imgproxy puts them back before it checks the signature.
  const signed = `/${rest.join('/')}`.replace(/\/plain\/(\w{1,10}):\/{1,3}/, (_, scheme: string) =>
    scheme === 'local' ? '/plain/local:///' : `/plain/${scheme}://`,
  );
  const segments = signed.slice(1).split('/');
  const count = segments.findIndex((segment) => !segment.includes(':'));
  const options = segments.splice(0, Math.max(0, count)).map((option) => option.split(':'));
  const isPlain = segments[0] === 'plain';
  const [encoded, extension, ...more] = isPlain ? segments.slice(1).join('/').split('@') : segments.join('').split('.');
  if (segments[0] === 'enc') throw new BadInput('An encrypted source (enc) is not supported');
  if (count < 0 || !encoded || more.length > 0 || !(isPlain || /^[\w-]+={0,2}$/.test(encoded)))
    throw new BadInput('The URL must end in plain/{url}[@ext], or in the URL in base64url with an optional .ext');
  const source = isPlain ? decoded(encoded) : Buffer.from(encoded, 'base64url').toString();
  return { options, source, extension: extension || undefined, signature: { given, covers: signed } };
}
