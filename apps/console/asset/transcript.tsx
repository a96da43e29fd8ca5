import type { RefObject, VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Asset } from '../api/client.js';
import { clock } from '../ui/format.js';
import { Card } from '../ui/parts.js';
import { playFrom } from './player.js';

export function Transcript({
  asset,
  media,
}: {
  asset: Asset;
  media: RefObject<HTMLVideoElement | null>;
}): VNode | null {
  const lines = asset.ai.transcript ?? [];
  const [spoken, setSpoken] = useState(-1);
  useEffect(() => {
    const follow = (): void =>
      setSpoken(lines.findLastIndex(({ start }) => start <= (media.current?.currentTime ?? 0)));
    // Heard on its way down, since the player's element may be replaced.
    addEventListener('timeupdate', follow, true);
    return () => removeEventListener('timeupdate', follow, true);
  }, [lines]);
  if (lines.length === 0) return null;
  return (
    <Card title="Transcript">
      <div class="transcript scrolling" lang={asset.ai.language}>
        {lines.map(({ start, text }, index) => (
          <button key={index} class="plain" aria-current={index === spoken} onClick={() => playFrom(media, start)}>
            <small>{clock(start)}</small> {text}
          </button>
        ))}
      </div>
    </Card>
  );
}
