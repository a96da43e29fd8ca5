import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { api, byId, call } from '../api/client.js';
import { ask, field, handle } from '../state/notices.js';
import { go } from '../state/route.js';
import { useLoad } from '../state/use-load.js';
import { Heading } from '../ui/parts.js';

export function AlbumHeading({ id, children }: { id: string; children: ComponentChildren }): VNode {
  const { data, reload } = useLoad(id, () => call(api.GET('/v1/dam/groups/{id}', byId(id))));
  const [isRenaming, setRenaming] = useState(false);
  async function rename(form: FormData): Promise<void> {
    await call(api.PATCH('/v1/dam/groups/{id}', { ...byId(id), body: { name: field(form, 'name') } }));
    setRenaming(false);
    reload();
  }
  async function remove(): Promise<void> {
    if (!(await ask('Delete this album? Its files stay in the library.', 'Delete'))) return;
    await call(api.DELETE('/v1/dam/groups/{id}', byId(id)));
    go('albums');
  }
  return (
    <Heading title={data?.name ?? 'Album'}>
      {isRenaming ? (
        <form class="row" onSubmit={handle(rename)}>
          <input name="name" aria-label="Name of the album" defaultValue={data?.name} required autoFocus />
          <button>Save</button>
        </form>
      ) : (
        <button onClick={() => setRenaming(true)}>Rename</button>
      )}
      <button onClick={handle(remove)}>Delete album</button>
      {children}
    </Heading>
  );
}
