import { useState } from 'preact/hooks';
import { filled, withQuery, type Parameters } from '../state/route.js';
import { useLoad } from '../state/use-load.js';
import { api, byId, call, type Asset } from './client.js';

/** What it takes to show a file. Lists ask for no more. */
export const shownFields = [
  'url',
  'version',
  'status',
  'mimeType',
  'originalName',
  'title',
  'thumbhash',
  'pageCount',
  'duration',
  'requiresSignature',
  'captureDate',
  'createdAt',
] as const;
export type Shown = Pick<Asset, 'id' | (typeof shownFields)[number]>;
type Addressed = Pick<Asset, 'id' | 'url'> & Partial<Pick<Asset, 'version'>>;

export const isDeliverable = ({ status }: Shown): boolean => ['queued', 'active', 'completed'].includes(status);

/** Whether it renders as a picture: a video has its poster, and a document its pages. */
export const hasPicture = (asset: Shown): boolean =>
  isDeliverable(asset) && (asset.mimeType.startsWith('image/') || Boolean(asset.thumbhash ?? asset.pageCount));

/** The browser has the file before under the URL without it. */
const versioned = ({ version = 1 }: Addressed, parameters: Parameters): Parameters =>
  version > 1 ? { ...parameters, v: String(version) } : parameters;

export const plainUrl = (asset: Addressed, parameters: Parameters): string =>
  withQuery(asset.url ?? '', versioned(asset, parameters));

/** With no `hours` it never ends. The end is on the hour, so that the browser can cache by the URL. */
export async function signedUrl(asset: Addressed, parameters: Parameters, hours?: number): Promise<string> {
  const urlPath = `/render/${asset.id}`;
  const exp = hours ? String((Math.ceil(Date.now() / 3_600_000) + hours) * 3600) : undefined;
  const body = { urlPath, queryParams: filled({ ...versioned(asset, parameters), exp }) };
  const signed = await call(api.POST('/v1/assets/{id}/sign-delivery', { ...byId(asset.id), body }));
  return (asset.url ?? '').slice(0, -urlPath.length) + signed.signedUrl;
}

/** `src` and `onError` for an element. An element is not told why a URL failed, so a signed one is tried next. */
export function useSource(
  asset: Addressed & Partial<Shown>,
  parameters: Parameters,
): { src?: string; onError: () => void; hasFailed: boolean } {
  const plain = plainUrl(asset, parameters);
  const subject = `${plain} ${asset.status ?? ''}`;
  const [failures, setFailures] = useState({ subject, count: 0 });
  const count = failures.subject === subject ? failures.count : 0;
  const signs = asset.requiresSignature === true || count > 0;
  const signed = useLoad(`${subject} ${signs}`, async () => (signs ? signedUrl(asset, parameters, 4) : undefined));
  return {
    src: signs ? signed.data : plain,
    onError: () => setFailures({ subject, count: signs ? 2 : 1 }),
    hasFailed: count > 1 || signed.error !== undefined,
  };
}
