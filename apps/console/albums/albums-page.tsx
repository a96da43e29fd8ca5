import type { VNode } from 'preact';
import { api, call } from '../api/client.js';
import { shownFields, type Shown } from '../api/delivery.js';
import { href } from '../state/route.js';
import { useLoad } from '../state/use-load.js';
import { counted } from '../ui/format.js';
import { Heading } from '../ui/parts.js';
import { Picture } from '../ui/picture.js';
import { Empty, When } from '../ui/states.js';

const limit = 100;

async function albumsWithCovers(): Promise<{ id: string; name: string; count: number; cover?: Shown }[]> {
  const albums = await call(api.GET('/v1/dam/groups'));
  const firsts = albums.flatMap(({ assetIds }) => assetIds.slice(0, 1));
  const covers = [];
  for (let start = 0; start < firsts.length; start += limit) {
    const body = { assetIds: firsts.slice(start, start + limit), fields: [...shownFields] };
    covers.push(...(await call(api.POST('/v1/search', { params: { query: { limit } }, body }))).results);
  }
  const byId = new Map(covers.map((cover) => [cover.id, cover]));
  return albums.map(({ id, name, assetIds }) => ({
    id,
    name,
    count: assetIds.length,
    cover: byId.get(assetIds[0] ?? ''),
  }));
}

/** An album is a DAM group. It opens in the library, with its search and selection. */
export function AlbumsPage(): VNode {
  const loaded = useLoad('', albumsWithCovers);
  return (
    <>
      <Heading title="Albums" />
      <When loaded={loaded}>
        {(albums) =>
          albums.length === 0 ? (
            <Empty icon="albums" title="No albums">
              Tick some files in the <a href={href('library')}>library</a>, and press Add to album.
            </Empty>
          ) : (
            <div class="cards small">
              {albums.map(({ id, name, count, cover }) => (
                <a key={id} class="stack tight album" href={href('library', { groupId: id })}>
                  <span class="tile">{cover && <Picture asset={cover} />}</span>
                  <span>
                    {name} <small>{counted(count, 'file')}</small>
                  </span>
                </a>
              ))}
            </div>
          )
        }
      </When>
    </>
  );
}
