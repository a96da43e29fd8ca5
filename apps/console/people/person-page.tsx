import type { VNode } from 'preact';
import { api, byId, call } from '../api/client.js';
import { announceChange, useChanges } from '../api/events.js';
import { field, handle, tell } from '../state/notices.js';
import { go, href } from '../state/route.js';
import { useLoad } from '../state/use-load.js';
import { Heading, Pager } from '../ui/parts.js';
import { PictureAt } from '../ui/picture.js';
import { When } from '../ui/states.js';
import { renamePerson } from './requests.js';

const limit = 60;

export function PersonPage({ id, page }: { id: string; page: number }): VNode {
  const loaded = useLoad(String(page), () =>
    Promise.all([
      call(api.GET('/v1/people/{id}', byId(id))),
      call(api.GET('/v1/people/{id}/faces', { params: { path: { id }, query: { page, limit } } })),
    ]),
  );
  useChanges(loaded.reload);
  async function rename(form: FormData): Promise<void> {
    const { name } = await renamePerson(id, field(form, 'name'));
    tell({ text: name ? `Named ${name}` : 'The name is cleared from every picture' });
  }
  async function takeOut(faceId: string): Promise<void> {
    await call(api.DELETE('/v1/people/{id}/faces/{faceId}', { params: { path: { id, faceId } } }));
    tell({ text: 'That face is now a person of its own' });
    announceChange();
  }
  return (
    <>
      <Heading title={loaded.data?.[0].name ?? 'A person'}>
        <a class="button" href={href('library', { personId: id })}>
          Show their files
        </a>
      </Heading>
      <When loaded={loaded}>
        {([{ name }, { faces, pagination }]) => (
          <div class="stack">
            <form class="row" onSubmit={handle(rename)}>
              <input key={name} name="name" aria-label="Name" placeholder="Who is this?" defaultValue={name ?? ''} />
              <button>Save</button>
            </form>
            <ul class="cards small" aria-label="Faces">
              {faces.map(({ faceId, assetId, time, thumbnailUrl }, index) => (
                <li key={faceId + assetId} class="stack tight">
                  <a
                    class="tile"
                    href={href(`assets/${assetId}`, { at: time?.toString() })}
                    aria-label={`Face ${index + 1}`}
                  >
                    <PictureAt url={thumbnailUrl} />
                  </a>
                  {pagination.total > 1 && <button onClick={handle(() => takeOut(faceId))}>Not this person</button>}
                </li>
              ))}
            </ul>
            <Pager
              page={page}
              hasNext={page * limit < pagination.total}
              turn={(to) => go(`people/${id}`, { page: String(to) })}
            />
          </div>
        )}
      </When>
    </>
  );
}
