import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { AlbumChooser, removeFromAlbum } from '../albums/membership.js';
import { erase, restore, trash } from '../api/trash.js';
import { handle } from '../state/notices.js';
import { IconButton } from '../ui/icon.js';
import { BulkEdit } from './bulk-edit.js';
import type { ResultPages } from './result-pages.js';

/** It lies over the page, so that nothing moves when it appears. */
export function SelectionBar({ results: { selection, view }, total }: { results: ResultPages; total: number }): VNode {
  const [panel, setPanel] = useState<'edit' | 'album'>();
  const ids = [...selection.ids.value];
  const act = (work: (ids: string[]) => Promise<unknown>): ((event: Event) => void) =>
    handle(async () => (await work([...selection.ids.value])) !== false && selection.clear());
  const opener = (name: typeof panel, label: string): VNode => (
    <button aria-expanded={panel === name} onClick={() => setPanel(panel === name ? undefined : name)}>
      {label}
    </button>
  );
  return (
    <section class="selection card" aria-label="Selection">
      <div class="row wrap">
        <strong class="grow">{ids.length.toLocaleString()} selected</strong>
        {ids.length < total && <button onClick={handle(() => selection.addBetween(0, total - 1))}>Select all</button>}
        {view.trash ? (
          <>
            <button onClick={act(restore)}>Restore</button>
            <button onClick={act(erase)}>Delete for good</button>
          </>
        ) : (
          <>
            {opener('edit', 'Edit')}
            {opener('album', 'Add to album')}
            {view.groupId && (
              <button onClick={act((all) => removeFromAlbum(view.groupId ?? '', all))}>Remove from album</button>
            )}
            <button onClick={act(trash)}>Move to trash</button>
          </>
        )}
        <IconButton name="close" label="Select none" onClick={selection.clear} />
      </div>
      {panel === 'edit' && <BulkEdit ids={ids} done={selection.clear} />}
      {panel === 'album' && <AlbumChooser ids={ids} done={selection.clear} />}
    </section>
  );
}
