import { ask, tell } from '../state/notices.js';
import { Store } from '../state/store.js';
import { counted } from '../ui/format.js';
import { api, call, inBatches } from './client.js';
import { announceChange } from './events.js';

/** The files that have just entered or left the trash, and so are no longer where they were selected. */
export const moved = new Store<string[]>([]);

const remove = (all: string[], force: boolean): Promise<number> =>
  inBatches(
    all,
    async (ids) =>
      (await call(api.POST('/v1/assets/bulk-delete', { body: { ids, force, onlyTrashed: force } }))).deletedCount,
  );

export async function restore(all: string[]): Promise<void> {
  const count = await inBatches(
    all,
    async (ids) => (await call(api.POST('/v1/assets/bulk-restore', { body: { ids } }))).restoredCount,
  );
  tell({ text: `Restored ${counted(count, 'file')}` });
  moved.set(all);
  announceChange();
}

export async function trash(ids: string[]): Promise<void> {
  tell({ text: `Moved ${counted(await remove(ids, false), 'file')} to the trash`, undo: () => restore(ids) });
  moved.set(ids);
  announceChange();
}

/** Undoing it brings the copies back. The kept file keeps what it has gained. */
export async function merge(keepId: string, ids: string[], onUndo: () => void): Promise<void> {
  const { trashedIds } = await call(api.POST('/v1/assets/merge', { body: { keepId, ids } }));
  tell({
    text: `Moved ${counted(trashedIds.length, 'file')} to the trash`,
    undo: () => restore(trashedIds).then(onUndo),
  });
  moved.set(trashedIds);
}

/** Asks first, and says whether it was done. */
export async function erase(ids: string[]): Promise<boolean> {
  if (!(await ask(`Delete ${counted(ids.length, 'file')} for good? This cannot be undone.`, 'Delete'))) return false;
  tell({ text: `Deleted ${counted(await remove(ids, true), 'file')}` });
  moved.set(ids);
  announceChange();
  return true;
}
