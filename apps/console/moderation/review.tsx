import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { api, byId, call, type Asset } from '../api/client.js';
import { report } from '../state/notices.js';
import { moment, nameOf } from '../ui/format.js';

type Action = 'approve' | 'reject';

/** A card takes no press until it has been in its place for a moment. */
const settleMs = 700;
/** A decision is sent only when it can no longer be undone. */
const undoMs = 5000;
const words = { approve: 'Approved', reject: 'Rejected' };

interface Props {
  asset: Asset & { previewUrl: string };
  /** The ids that have a decision, sent or not. */
  decided: Set<string>;
  sent: () => void;
}

export function Review({ asset, decided, sent }: Props): VNode {
  const [isShown, show] = useState(false);
  const [isSettled, setSettled] = useState(false);
  const [decision, setDecision] = useState<{ action: Action; isFinal: boolean }>();
  const waiting = useRef<{ action: Action; timer: ReturnType<typeof setTimeout> }>(undefined);

  function takeWaiting(): Action | undefined {
    const { action, timer } = waiting.current ?? {};
    clearTimeout(timer);
    waiting.current = undefined;
    return action;
  }
  function send(): void {
    const action = takeWaiting();
    if (!action) return;
    setDecision({ action, isFinal: true });
    call(api.POST('/v1/assets/{id}/moderation', { ...byId(asset.id), body: { action }, keepalive: true })).then(
      sent,
      (error: unknown) => {
        withdraw();
        report(error);
      },
    );
  }
  function decide(action: Action): void {
    if (waiting.current) return;
    waiting.current = { action, timer: setTimeout(send, undoMs) };
    decided.add(asset.id);
    setDecision({ action, isFinal: false });
  }
  function undo(): void {
    if (takeWaiting()) withdraw();
  }
  function withdraw(): void {
    decided.delete(asset.id);
    setDecision(undefined);
  }
  useEffect(() => {
    const timer = setTimeout(() => setSettled(true), settleMs);
    addEventListener('pagehide', send);
    return () => {
      clearTimeout(timer);
      removeEventListener('pagehide', send);
      send();
    };
  }, []);

  const { categories = [], reason } = asset.ai.moderation ?? {};
  const isClosed = !isSettled || decision !== undefined;
  return (
    <article class="card held" aria-label={nameOf(asset)}>
      <button class="review plain" aria-pressed={isShown} onClick={() => show(!isShown)}>
        <img src={asset.previewUrl} alt="" />
        <span class="status">{isShown ? 'Hide' : 'Show'}</span>
      </button>
      {decision && (
        <p class="verdict card row" role="status">
          <strong class="grow">{words[decision.action]}</strong>
          {!decision.isFinal && <button onClick={undo}>Undo</button>}
        </p>
      )}
      <h2 class="clipped">{nameOf(asset)}</h2>
      <div class="chips">
        {categories.map(({ name, confidence }) => (
          <span key={name}>
            {name} <small>{Math.round(confidence)}%</small>
          </span>
        ))}
      </div>
      <small>{[reason, moment(asset.createdAt), asset.userId].filter(Boolean).join(' · ')}</small>
      <div class="row">
        <button class="grow" disabled={isClosed} onClick={() => decide('approve')}>
          Approve
        </button>
        <button class="grow bad" disabled={isClosed} onClick={() => decide('reject')}>
          Reject
        </button>
      </div>
    </article>
  );
}
