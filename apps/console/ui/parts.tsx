import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { handle, tell } from '../state/notices.js';
import { IconButton } from './icon.js';

/** A page's heading, with its actions. It names the browser's tab too. */
export function Heading(props: { title: string; before?: VNode; children?: ComponentChildren }): VNode {
  useEffect(() => {
    document.title = `${props.title} · Safelight`;
  }, [props.title]);
  return (
    <header class="heading row">
      {props.before}
      <h1 class="grow">{props.title}</h1>
      {props.children}
    </header>
  );
}

export function Card({ title, children }: { title: string; children: ComponentChildren }): VNode {
  return (
    <section class="card" aria-label={title}>
      <h2>{title}</h2>
      {children}
    </section>
  );
}

/** Names and values. A pair with no value is left out. */
export function Facts({ pairs }: { pairs: [string, ComponentChildren][] }): VNode {
  return (
    <dl class="facts">
      {pairs
        .filter(([, value]) => Boolean(value))
        .map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}

const statusWords: Partial<Record<string, string>> = {
  pending_upload: 'awaiting upload',
  active: 'analysing',
  pending_moderation: 'held for review',
};

/** Of an asset, a stage or a delivery. */
export function Status({ status }: { status: string }): VNode {
  return <span class={`status ${status}`}>{statusWords[status] ?? status}</span>;
}

export function Copyable({ label, text }: { label: string; text: string }): VNode {
  const input = useRef<HTMLInputElement>(null);
  const copy = async (): Promise<void> => {
    input.current?.select();
    // Over plain HTTP there is no clipboard.
    if (isSecureContext) await navigator.clipboard.writeText(text);
    tell({ text: isSecureContext ? 'Copied' : 'Selected: press Ctrl-C to copy' });
  };
  return (
    <div class="row">
      <input ref={input} class="grow code" aria-label={label} readOnly value={text} />
      <button type="button" onClick={handle(copy)}>
        Copy
      </button>
    </div>
  );
}

/** Pages count from 1. */
export function Pager(props: { page: number; hasNext: boolean; turn: (page: number) => void }): VNode | null {
  const { page, hasNext, turn } = props;
  if (page === 1 && !hasNext) return null;
  return (
    <div class="pager row">
      <IconButton name="back" label="Previous page" disabled={page === 1} onClick={() => turn(page - 1)} />
      <span role="status">Page {page}</span>
      <IconButton name="next" label="Next page" disabled={!hasNext} onClick={() => turn(page + 1)} />
    </div>
  );
}
