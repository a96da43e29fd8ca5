import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { api, byId, call } from '../api/client.js';
import { announceChange, useChanges } from '../api/events.js';
import { ask, handle, tell } from '../state/notices.js';
import { go, href, pageIn, type Route } from '../state/route.js';
import { useLoad } from '../state/use-load.js';
import { counted } from '../ui/format.js';
import { Heading, Pager } from '../ui/parts.js';
import { PictureAt } from '../ui/picture.js';
import { Empty, When } from '../ui/states.js';
import { PersonPage } from './person-page.js';

const limit = 60;

function Everyone({ page }: { page: number }): VNode {
  const loaded = useLoad(String(page), () => call(api.GET('/v1/people', { params: { query: { page, limit } } })));
  const [chosen, choose] = useState<string[]>([]);
  useChanges(loaded.reload);
  async function merge(): Promise<void> {
    const [id = '', ...ids] = chosen;
    if (
      !(await ask(`Make these ${chosen.length} one person? The first of them to have a name gives it to all.`, 'Merge'))
    )
      return;
    await call(api.POST('/v1/people/{id}/merge', { ...byId(id), body: { ids } }));
    tell({ text: 'Merged' });
    choose([]);
    announceChange();
  }
  return (
    <>
      <Heading title="People">
        <small>Tick those who are one person.</small>
        <button disabled={chosen.length < 2} onClick={handle(merge)}>
          Merge people
        </button>
      </Heading>
      <When loaded={loaded}>
        {({ people }) =>
          people.length === 0 ? (
            <Empty icon="people" title="Nobody yet">
              Faces are grouped by person as photos are analysed.
            </Empty>
          ) : (
            <ul class="cards small" aria-label="People">
              {people.map(({ id, name, assetCount, thumbnailUrl }, index) => (
                <li key={id} class="stack tight">
                  <a class="tile" href={href(`people/${id}`)} aria-label={name ?? `Person ${index + 1}`}>
                    <PictureAt url={thumbnailUrl} />
                  </a>
                  <label class="flag">
                    <span>
                      {name ?? 'No name'} <small>{counted(assetCount, 'file')}</small>
                    </span>
                    <input
                      type="checkbox"
                      checked={chosen.includes(id)}
                      onChange={() =>
                        choose(chosen.includes(id) ? chosen.filter((other) => other !== id) : [...chosen, id])
                      }
                    />
                  </label>
                </li>
              ))}
            </ul>
          )
        }
      </When>
      <Pager
        page={page}
        hasNext={page * limit < (loaded.data?.pagination.total ?? 0)}
        turn={(to) => go('people', { page: String(to) })}
      />
    </>
  );
}

export function PeoplePage({ id, parameters }: Route): VNode {
  return id ? <PersonPage id={id} page={pageIn(parameters)} /> : <Everyone page={pageIn(parameters)} />;
}
