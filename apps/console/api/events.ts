import { useEffect } from 'preact/hooks';
import { Store } from '../state/store.js';
import type { Loaded } from '../state/use-load.js';
import { apiUrl } from './client.js';

export const isLive = new Store(false);
/** How many changes there have been, and how many of them the user made here. */
export const changes = new Store({ all: 0, own: 0 });
export const eventNames = [
  ...['processed', 'updated', 'trashed', 'restored', 'deleted', 'approved', 'rejected'].map((what) => `asset.${what}`),
  ...['started', 'completed', 'failed'].map((what) => `face.propagation.${what}`),
];
let gathering: ReturnType<typeof setTimeout> | undefined;

/** With no delay, it is the user's own change. Views reload at most once a second, however fast an import goes. */
export function announceChange(afterMs = 0): void {
  if (afterMs > 0 && gathering) return;
  clearTimeout(gathering);
  gathering = setTimeout(() => {
    gathering = undefined;
    changes.set({ all: changes.value.all + 1, own: changes.value.own + Number(afterMs === 0) });
  }, afterMs);
}

export function useChanges(listener: () => void): void {
  useEffect(() => changes.subscribe(listener), [listener]);
}

/** Reloads at each change, and every two seconds while the data has work under way that no event tells of. */
export function useLive<Data>({ data, reload }: Loaded<Data>, isChanging: (data: Data) => boolean): void {
  useChanges(reload);
  useEffect(() => {
    const timer = data && isChanging(data) ? setTimeout(reload, 2000) : undefined;
    return () => clearTimeout(timer);
  }, [data]);
}

/** Follows the tenant's events, and gives the way to stop. */
export function followEvents(key: string): () => void {
  let source: EventSource | undefined;
  let retry: ReturnType<typeof setTimeout> | undefined;
  let wasLost = false;
  const close = (): void => {
    source?.close();
    clearTimeout(retry);
  };
  const open = (): void => {
    close();
    wasLost ||= document.hidden;
    // A browser has six connections to a host, which idle tabs must not use up.
    if (document.hidden) return;
    source = new EventSource(`${apiUrl}/v1/notifications/stream?token=${encodeURIComponent(key)}`);
    for (const name of eventNames) source.addEventListener(name, () => announceChange(1000));
    source.onopen = () => {
      isLive.set(true);
      if (wasLost) announceChange(1);
    };
    // The browser would give up for good on an answer such as 503.
    source.onerror = () => {
      close();
      wasLost = true;
      isLive.set(false);
      retry = setTimeout(open, 3000);
    };
  };
  open();
  document.addEventListener('visibilitychange', open);
  return () => {
    document.removeEventListener('visibilitychange', open);
    close();
  };
}
