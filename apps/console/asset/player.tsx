import type { RefObject, VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { apiUrl, authorization, type Asset } from '../api/client.js';
import { signedUrl, useSource } from '../api/delivery.js';
import { useLoad } from '../state/use-load.js';

/** Playlists need the key, which a browser's own player cannot send. Segments are signed, and need none. */
async function playStream(id: string, video: HTMLVideoElement, start: number, signal: AbortSignal): Promise<void> {
  const { default: Hls } = await import('hls.js');
  if (signal.aborted) return;
  const playlists = `${apiUrl}/v1/assets/${id}/stream/`;
  const hls = new Hls({
    // Its worker would be a script from a blob, which the content security policy forbids.
    enableWorker: false,
    startPosition: start,
    xhrSetup(request, url) {
      request.open('GET', url);
      if (url.startsWith(playlists)) request.setRequestHeader('authorization', authorization());
    },
  });
  signal.addEventListener('abort', () => hls.destroy());
  hls.loadSource(`${playlists}playlist.m3u8`);
  hls.attachMedia(video);
  await new Promise((_, reject) => hls.on(Hls.Events.ERROR, (__, { fatal, error }) => fatal && reject(error)));
}

/** The address of an MP4 that every browser plays, once it is made. An element would give up at the first 503. */
async function transcoded(asset: Asset, signal: AbortSignal): Promise<string> {
  const url = await signedUrl(asset, { fmt: 'mp4', w: '1920', h: '1920', fit: 'inside', no_enlarge: 'true' }, 4);
  const isWaiting = (): Promise<boolean> =>
    fetch(url, { method: 'HEAD' }).then(
      ({ status }) => status === 503,
      () => false,
    );
  while (!signal.aborted && (await isWaiting())) await new Promise((resolve) => setTimeout(resolve, 2000));
  return url;
}

export function playFrom({ current: player }: RefObject<HTMLVideoElement | null>, time: number): void {
  if (!player) return;
  player.currentTime = time;
  // The player shows its own failures.
  player.play().catch(() => undefined);
}

/** Plays the stream if there is one, else the stored file, and else an MP4 of it. */
export function Player(props: { asset: Asset; media: RefObject<HTMLVideoElement | null>; start: number }): VNode {
  const { asset, media } = props;
  const [start, setStart] = useState(props.start);
  const { hasFailed, ...original } = useSource(asset, {});
  const [streams, setStreams] = useState(asset.hlsStream !== null);
  const [isBlank, setBlank] = useState(false);
  const [mp4Failed, setMp4Failed] = useState(false);
  const converts = !streams && (hasFailed || isBlank);
  const mp4 = useLoad(`${asset.id} ${converts}`, async (signal) => (converts ? transcoded(asset, signal) : undefined));
  // A stream that becomes ready takes over only from a video at rest, and at the same moment.
  useEffect(() => {
    if (!asset.hlsStream || streams || !media.current?.paused) return;
    setStart(media.current.currentTime || start);
    setStreams(true);
  }, [asset.hlsStream !== null]);
  useEffect(() => {
    const playing = new AbortController();
    if (streams && media.current)
      playStream(asset.id, media.current, start, playing.signal).catch(() => setStreams(false));
    return () => playing.abort();
  }, [streams]);
  const onLoadedMetadata = ({ currentTarget }: { currentTarget: HTMLVideoElement }): void => {
    // A browser that lacks the picture's codec reports no error, and plays the sound alone.
    if (!streams && asset.mimeType.startsWith('video/') && !currentTarget.videoWidth) setBlank(true);
    currentTarget.currentTime ||= start;
  };
  return (
    <div class={`stage ${asset.mimeType.startsWith('audio/') ? 'audio' : ''}`}>
      <video
        key={`${streams} ${converts}`}
        ref={media}
        controls
        playsInline
        preload="metadata"
        onLoadedMetadata={onLoadedMetadata}
        {...(converts ? { src: mp4.data, onError: () => setMp4Failed(true) } : !streams && original)}
      />
      {converts && !mp4.data && !mp4.error && <p role="status">Converting it for this browser…</p>}
      {(mp4Failed || mp4.error !== undefined) && <p role="alert">This browser cannot play the file.</p>}
    </div>
  );
}
