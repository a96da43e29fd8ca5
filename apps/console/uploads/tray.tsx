import type { VNode } from 'preact';
import { useStore } from '../state/store.js';
import { bytes, counted } from '../ui/format.js';
import { IconButton } from '../ui/icon.js';
import { isOpen, send, transfers, type Transfer } from './queue.js';

const order: Transfer['state'][] = ['failed', 'sending', 'waiting', 'duplicate', 'uploaded'];

function Row({ transfer }: { transfer: Transfer }): VNode {
  const { file, sent, state, error } = transfer;
  const words = {
    waiting: 'Waiting',
    sending: `${bytes(sent)} of ${bytes(file.size)}`,
    uploaded: 'Uploaded',
    duplicate: 'Already in the library',
    failed: error,
  };
  return (
    <li>
      <span class="clipped">{file.name}</span>
      <small class={state === 'failed' ? 'bad' : ''}>{words[state]}</small>
      {state === 'sending' && <progress aria-label={file.name} value={sent} max={file.size} />}
      {state === 'failed' && <button onClick={() => send(transfer)}>Try again</button>}
    </li>
  );
}

export function UploadTray(): VNode | null {
  const all = useStore(transfers);
  if (all.length === 0) return null;
  const open = all.filter(isOpen).length;
  const failed = all.filter(({ state }) => state === 'failed').length;
  const duplicates = all.filter(({ state }) => state === 'duplicate').length;
  const uploaded = `${counted(all.length - failed - duplicates, 'file')} uploaded`;
  const counts = [uploaded, duplicates && `${duplicates} already there`, failed && `${failed} failed`];
  const outcome = counts.filter(Boolean).join(', ');
  const shown = order.flatMap((wanted) => all.filter(({ state }) => state === wanted)).slice(0, 50 + failed);
  return (
    <section class="tray card" aria-label="Uploads">
      <header class="row">
        <strong class="grow" role="status">
          {open ? `Uploading: ${open} of ${all.length} left` : outcome}
        </strong>
        {!open && <IconButton name="close" label="Close the uploads" onClick={() => transfers.set([])} />}
      </header>
      <ul tabIndex={0} aria-label="Files">
        {shown.map((transfer) => (
          <Row key={transfer} transfer={transfer} />
        ))}
      </ul>
    </section>
  );
}
