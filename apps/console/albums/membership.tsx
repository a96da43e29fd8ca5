import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { api, byId, call, inBatches } from '../api/client.js';
import { announceChange } from '../api/events.js';
import { field, handle, tell } from '../state/notices.js';
import { useLoad } from '../state/use-load.js';
import { counted } from '../ui/format.js';

export async function removeFromAlbum(id: string, all: string[]): Promise<void> {
  await inBatches(all, (ids) =>
    call(api.DELETE('/v1/dam/groups/{id}/assets', { ...byId(id), body: { ids } })).then(() => ids.length),
  );
  tell({ text: `Removed ${counted(all.length, 'file')} from the album` });
  announceChange();
}

/** Albums are chosen by id, since end users may have albums of the same name. */
export function AlbumChooser({ ids: all, done }: { ids: string[]; done: () => void }): VNode {
  const { data: albums = [] } = useLoad('', () => call(api.GET('/v1/dam/groups')));
  const [chosenId, choose] = useState('');
  async function add(form: FormData): Promise<void> {
    const { id, name } =
      albums.find((album) => album.id === chosenId) ??
      (await call(api.POST('/v1/dam/groups', { body: { name: field(form, 'name') } })));
    await inBatches(all, (ids) =>
      call(api.POST('/v1/dam/groups/{id}/assets', { ...byId(id), body: { ids } })).then(() => ids.length),
    );
    tell({ text: `Added ${counted(all.length, 'file')} to ${name}` });
    done();
  }
  return (
    <form class="fields" onSubmit={handle(add)}>
      <select aria-label="Album" value={chosenId} onChange={(event) => choose(event.currentTarget.value)}>
        <option value="">A new album</option>
        {albums.map(({ id, name, userId }) => (
          <option key={id} value={id}>
            {userId === 'system' ? name : `${name} (${userId})`}
          </option>
        ))}
      </select>
      {!chosenId && <input name="name" aria-label="Name of the new album" placeholder="Its name" required />}
      <button class="primary">Add</button>
    </form>
  );
}
