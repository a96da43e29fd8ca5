import { parseRequest } from '#delivery';
import { Refusal } from '#platform';
import { beginsAddress, parseAddress, withoutHostForms, type CloudinaryAddress } from './cloudinary/address.js';
import { beginsStep, namesIn } from './cloudinary/steps.js';
import { translateCloudinary } from './cloudinary/translate.js';
import { parseImgixAddress } from './imgix/address.js';
import { translateImgix } from './imgix/translate.js';
import { parseImgproxyAddress } from './imgproxy/address.js';
import { translateImgproxy } from './imgproxy/translate.js';
import { Unsupported } from './unsupported.js';
import { decoded } from './values.js';
import type { Wishes } from './wishes.js';

export const dialects = ['cloudinary', 'imgix', 'imgproxy'] as const;
export type Dialect = (typeof dialects)[number];

export interface UrlVerdict {
  /** What will be refused. A URL with none will work. */
  refused: string[];
  /** What has to be set up first. */
  needs: string[];
}

/** A URL's parts as they are sent. A line of an access log has no host. */
export interface SentUrl {
  host: string;
  path: string;
  query: string;
}

const imgixKeys = /(^|&)((w|h|q|dpr)=\d|(fit|auto|fm|crop|rect|ixlib|ar)=)|(^|&)s=[\da-f]{32}/;

/** By the host, or else by the form of the path. */
export function dialectOf({ host, path, query }: SentUrl): Dialect | undefined {
  const segments = path.split('/').slice(1);
  if (/(^|[.-])cloudinary\.com$/.test(host)) return 'cloudinary';
  if (host.endsWith('.imgix.net')) return 'imgix';
  if (/^(\/[^/]+)?\/(image|video|raw)\/(upload|private|authenticated|fetch)\//.test(path)) return 'cloudinary';
  const hasOption = /^[a-z_-]{1,25}:/.test(segments[1] ?? '');
  if (hasOption || segments[1] === 'plain' || /^(aHR0c|czM6)/.test(segments[1] ?? '')) return 'imgproxy';
  if (segments.slice(0, -1).some((segment) => /^(w|h|c|f|q|t)_\w/.test(segment) && beginsStep(decoded(segment))))
    return 'cloudinary';
  return imgixKeys.test(query) ? 'imgix' : undefined;
}

/** Decides from a URL alone, and makes no request. So it cannot know whether a file exists, or a crop lies within it. */
export function checkUrl(dialect: Dialect, url: SentUrl): UrlVerdict {
  const needs: string[] = [];
  try {
    parseRequest(readers[dialect](url, needs).pairs);
    return { refused: [], needs };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { refused: error instanceof Unsupported ? error.parameters : [error.message], needs };
  }
}

const fetching = 'a source that covers the fetched address, or a signature';

/** Whether the URL also works for a file that is stored in the commonest format. */
function isConvertible(address: CloudinaryAddress): boolean {
  try {
    translateCloudinary(address, () => '', { format: address.resourceType === 'video' ? 'mp4' : 'jpg', duration: 10 });
    return true;
  } catch (error) {
    if (error instanceof Unsupported) return false;
    throw error;
  }
}

const readers: Record<Dialect, (url: SentUrl, needs: string[]) => Wishes> = {
  cloudinary: ({ host, path, query }, needs) => {
    const [, first, ...rest] = path.split('/');
    const hasCloudName = /^res(-\d)?\.cloudinary\.com$/.test(host) && !beginsAddress(first);
    const address = parseAddress(withoutHostForms(hasCloudName ? rest.join('/') : path.slice(1)));
    if (query.includes('__cld_token__')) throw new Unsupported(['__cld_token__'], 'Tokens are not supported');
    if (address.signature) needs.push('a credential with your present API secret');
    else if (address.type !== 'upload')
      throw new Unsupported([`${address.type} without a signature`], 'It must be signed');
    else if (address.fetched) needs.push(fetching);
    needs.push(...namesIn(address.steps).map((name) => `the named transformation ${name}`));
    const wishes = translateCloudinary(address, () => '');
    if (!address.signature && wishes.pairs.some(([key]) => key === 'bg_rem'))
      throw new Unsupported(['e_background_removal without a signature'], 'It must be signed');
    if (!isConvertible(address))
      needs.push(`files that are stored as .${address.extension ?? ''}, since none is converted to that`);
    return wishes;
  },
  imgix: ({ path, query }, needs) => {
    const address = parseImgixAddress(path, query);
    if (address.signature) needs.push('imgixToken');
    else if (address.fetched) needs.push(fetching);
    return translateImgix(address.parameters);
  },
  imgproxy: ({ path }, needs) => {
    const address = parseImgproxyAddress(path.slice(1));
    needs.push(address.signature.given.length > 10 ? 'imgproxyKey and imgproxySalt' : fetching);
    return translateImgproxy(address);
  },
};
