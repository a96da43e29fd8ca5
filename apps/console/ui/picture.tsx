import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { thumbHashToDataURL } from 'thumbhash';
import { hasPicture, useSource, type Shown } from '../api/delivery.js';
import type { Parameters } from '../state/route.js';
import { Icon } from './icon.js';

interface Props {
  asset: Shown;
  /** The default is the record's `thumbnailUrl`, so that it shares a cached render with other clients. */
  parameters?: Parameters;
  alt?: string;
  /** It shows a part of the asset, which the ThumbHash of the whole would not look like. */
  isPart?: boolean;
}

function Render({
  asset,
  parameters = { w: '600', fmt: 'webp' },
  alt = '',
}: Omit<Props, 'asset'> & { asset: Pick<Shown, 'id' | 'url'> }): VNode | null {
  const { hasFailed, ...source } = useSource(asset, parameters);
  if (hasFailed) return <Icon name="warning" />;
  if (!source.src) return null;
  return (
    <img
      key={source.src}
      {...source}
      alt={alt}
      decoding="async"
      draggable={false}
      onLoad={({ currentTarget }) => currentTarget.classList.add('loaded')}
    />
  );
}

/** The same for a render's whole URL, such as a face's `thumbnailUrl`. */
export function PictureAt({ url }: { url: string }): VNode {
  const [address = '', query] = url.split('?');
  const asset = { id: address.split('/').pop() ?? '', url: address };
  return (
    <span class="picture">
      <Render asset={asset} parameters={Object.fromEntries(new URLSearchParams(query))} />
    </span>
  );
}

/** Fills its parent: with the ThumbHash at once, then with the render. */
export function Picture(props: Props): VNode {
  const { mimeType } = props.asset;
  const thumbhash = props.isPart ? null : props.asset.thumbhash;
  const placeholder = useMemo(
    () => thumbhash && thumbHashToDataURL(Uint8Array.from(atob(thumbhash), (letter) => letter.charCodeAt(0))),
    [thumbhash],
  );
  return (
    <span class="picture">
      {placeholder && <img class="placeholder" src={placeholder} alt="" draggable={false} />}
      {hasPicture(props.asset) ? (
        <Render {...props} />
      ) : (
        !placeholder && <Icon name={mimeType.startsWith('audio/') ? 'audio' : 'file'} />
      )}
    </span>
  );
}
