import { decodePath } from '#assets';
import { NotFound } from '#platform';
import { unsupported } from '../unsupported.js';
import { decoded, entryOf } from '../values.js';
import { isFormat } from './formats.js';
import { accessTypes, resourceTypes, type Namespace } from './public-ids.js';
import { beginsStep } from './steps.js';

/** A delivery URL of Cloudinary's, from after its cloud name. */
export interface CloudinaryAddress extends Namespace {
  /** As the URL has them, with their escapes. */
  steps: string[];
  /** It is missing if it cannot be a path, or if the URL fetches. */
  publicId?: string;
  extension?: string;
  fetched?: string;
  signature?: { given: string; covers: string[] };
}

/** Other spellings of a resource type with an access type. The plural ones end in a name that is only for search engines. */
const shortForms: Record<string, string> = {
  iu: 'image/upload',
  images: 'image/upload',
  private_images: 'image/private',
  authenticated_images: 'image/authenticated',
  videos: 'video/upload',
  files: 'raw/upload',
};

const isVersion = (segment = ''): boolean => /^v\d+$/.test(segment);
const resourceTypeNamed = (name?: string): Namespace['resourceType'] | undefined =>
  resourceTypes.find((known) => known === name);

export const beginsAddress = (segment = ''): boolean =>
  Boolean(resourceTypeNamed(segment) ?? entryOf(shortForms, segment));

/** On a host of its own, a URL may keep its cloud name, or leave out `image/upload` too. */
export function withoutHostForms(path: string): string {
  const [first, second, third = ''] = path.split('/', 3);
  if (beginsAddress(first)) return path;
  const hasCloudName = resourceTypeNamed(second) && ['fetch', ...accessTypes].includes(third);
  return hasCloudName ? path.slice(path.indexOf('/') + 1) : `image/upload/${path}`;
}

export function parseAddress(path: string): CloudinaryAddress {
  const [first = '', ...others] = path.split('/');
  const short = entryOf(shortForms, first);
  const [named, type = '', ...segments] = short ? [...short.split('/'), ...others] : [first, ...others];
  const resourceType = resourceTypeNamed(named);
  if (!resourceType || segments.length === 0)
    throw new NotFound('This is no delivery URL. After the slug comes image/upload, video/upload or raw/upload');
  const accessType = accessTypes.find((known) => known === type);
  if (!accessType && (type !== 'fetch' || resourceType !== 'image'))
    throw unsupported(`${resourceType}/${type}`, 'as a delivery type');

  const given = /^s--([\w-]{8}|[\w-]{32})--$/.exec(segments[0] ?? '')?.[1];
  if (given) segments.shift();
  const steps = segments.splice(0, stepCount(segments, resourceType === 'raw'));
  const version = isVersion(segments[0]) && segments.length > 1 ? segments.splice(0, 1) : [];
  const suffix = short && first !== 'iu' && segments.length > 1 ? segments.pop() : undefined;
  const source = segments.join('/') + (/\.[^.]+$/.exec(suffix ?? '')?.[0] ?? '');
  const signature = given === undefined ? undefined : { given, covers: coveredBy(steps, version, source) };
  const common = { resourceType, type: accessType ?? 'upload', steps, signature };
  // Proxies merge the two slashes of the scheme.
  if (!accessType) return { ...common, fetched: decoded(source).replace(/^(https?:)\/{1,2}/i, '$1//') };

  const ending = /\.(\w{1,5})$/.exec(source)?.[1];
  const extension = resourceType !== 'raw' && ending && isFormat(ending) ? ending : undefined;
  return { ...common, extension, publicId: decodePath(extension ? source.slice(0, -extension.length - 1) : source) };
}

/** A folder may look like a step, which is why the SDKs put a version before it. So before a version, whatever has the form of a step is one. */
function stepCount(segments: string[], isRaw: boolean): number {
  const inner = segments.slice(0, -1).map(decoded);
  const end = inner.findIndex((segment) => !/^(\$|[a-z]{1,3}_)/.test(segment));
  if (end >= 0 && isVersion(inner[end])) return end;
  const known = inner.findIndex((segment) => !beginsStep(segment) || (isRaw && !segment.startsWith('fl_')));
  return known < 0 ? inner.length : known;
}

/**
 * SDKs sign the text with its escapes or without them, and the oldest sign the version too. Only spellings that are read
 * alike count, or escaping a separator would hide a signed step within the value before it.
 */
function coveredBy(steps: string[], version: string[], source: string): string[] {
  const plain = (text: string): string => (/%2[5F]/i.test(text) ? text : decoded(text));
  const spaced = steps.map((step) => step.replaceAll('%20', ' '));
  const texts = [steps, spaced, steps.map((step) => step.replace(/%2C/gi, ',')), [...steps, ...version]];
  return [...new Set(texts.map((parts) => [...parts, source].join('/')).flatMap((text) => [text, plain(text)]))];
}
