import { useEffect, useRef, useState } from 'preact/hooks';

export interface Loaded<Data> {
  data?: Data;
  error?: Error;
  loading: boolean;
  reload: () => void;
}

export const retryMs = 3000;

/**
 * Loads again whenever `key` changes. What was loaded before stays until then, and a late answer is dropped. If a reload
 * of the same thing fails, the data stays beside the error, and the reload is tried again.
 */
export function useLoad<Data>(key: string, load: (signal: AbortSignal) => Promise<Data>): Loaded<Data> {
  const [state, setState] = useState<{ data?: Data; error?: Error; of?: string; key?: string }>({});
  const [round, setRound] = useState(0);
  const wanted = `${round}/${key}`;
  useEffect(() => {
    const request = new AbortController();
    const settle = (result: typeof state): void => {
      if (request.signal.aborted) return;
      setState((last) => ({
        ...(result.error && last.key === key && { data: last.data }),
        ...result,
        of: wanted,
        key,
      }));
    };
    load(request.signal).then(
      (data) => settle({ data }),
      (error: unknown) => settle({ error: error as Error }),
    );
    return () => request.abort();
  }, [wanted]);
  const { current: reload } = useRef(() => setRound((count) => count + 1));
  useEffect(() => {
    const timer = state.error && state.data !== undefined ? setTimeout(reload, retryMs) : undefined;
    return () => clearTimeout(timer);
  }, [state]);
  return { data: state.data, error: state.error, loading: state.of !== wanted, reload };
}
