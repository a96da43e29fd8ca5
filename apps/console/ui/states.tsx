import type { ComponentChildren, VNode } from 'preact';
import type { Loaded } from '../state/use-load.js';
import { Icon, type IconName } from './icon.js';

export function Loading(): VNode {
  return (
    <div class="state" role="status">
      <span class="spinner" />
      Loading…
    </div>
  );
}

export function Empty(props: { icon: IconName; title: string; children?: ComponentChildren }): VNode {
  return (
    <div class="state">
      <Icon name={props.icon} />
      <h2>{props.title}</h2>
      <p>{props.children}</p>
    </div>
  );
}

export function Failure({ error, retry }: { error: Error; retry: () => void }): VNode {
  return (
    <div class="state" role="alert">
      <Icon name="warning" />
      <h2>That did not work</h2>
      <p>{error.message}</p>
      <button onClick={retry}>Try again</button>
    </div>
  );
}

/** Floats over a view whose refresh has failed. */
export function Outdated({ error }: { error?: Error }): VNode | null {
  return error ? (
    <p class="floating card" role="status">
      This may be out of date. {error.message}
    </p>
  ) : null;
}

/** Shows what was loaded, or why it is not there yet. */
export function When<Data>({ loaded, children }: { loaded: Loaded<Data>; children: (data: Data) => VNode }): VNode {
  if (loaded.data !== undefined)
    return (
      <>
        {children(loaded.data)}
        <Outdated error={loaded.error} />
      </>
    );
  return loaded.error && !loaded.loading ? <Failure error={loaded.error} retry={loaded.reload} /> : <Loading />;
}
