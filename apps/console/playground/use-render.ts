import { useEffect } from 'preact/hooks';
import type { Asset } from '../api/client.js';
import { plainUrl, signedUrl } from '../api/delivery.js';
import type { Parameters } from '../state/route.js';
import { useLoad, type Loaded } from '../state/use-load.js';

export interface Rendered {
  /** Of the bytes in this page's memory. */
  src: string;
  blob: Blob;
  width: number;
  height: number;
  needsSignature: boolean;
}

async function fetchRender(asset: Asset, parameters: Parameters, signal: AbortSignal): Promise<Rendered> {
  // Each render is charged, so one waits for the typing or sliding to pause.
  await new Promise((resolve) => setTimeout(resolve, 250));
  const options = { signal, headers: { accept: 'image/avif,image/webp,*/*' } };
  let response = await fetch(plainUrl(asset, parameters), options);
  const needsSignature = response.status === 401 || response.status === 403;
  if (needsSignature) response = await fetch(await signedUrl(asset, parameters, 1), options);
  if (!response.ok) throw new Error(((await response.json()) as { message: string }).message);
  const blob = await response.blob();
  const picture = Object.assign(new Image(), { src: URL.createObjectURL(blob) });
  await picture.decode();
  return { src: picture.src, blob, width: picture.naturalWidth, height: picture.naturalHeight, needsSignature };
}

/** Nothing is asked for while `asked` is undefined. */
export function useRender(asset: Asset, asked?: Parameters): Loaded<Rendered | undefined> {
  const loaded = useLoad(
    asked ? plainUrl(asset, asked) : '',
    async (signal) => asked && fetchRender(asset, asked, signal),
  );
  const src = loaded.data?.src;
  useEffect(() => () => URL.revokeObjectURL(src ?? ''), [src]);
  return loaded;
}
