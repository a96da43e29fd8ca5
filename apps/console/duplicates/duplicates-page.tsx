import type { VNode } from 'preact';
import { api, call, type Asset } from '../api/client.js';
import { useChanges } from '../api/events.js';
import { trash } from '../api/trash.js';
import { ask, handle } from '../state/notices.js';
import { go, href, pageIn, type Route } from '../state/route.js';
import { useLoad } from '../state/use-load.js';
import { bytes, counted, nameOf } from '../ui/format.js';
import { Heading, Pager } from '../ui/parts.js';
import { Picture } from '../ui/picture.js';
import { Empty, When } from '../ui/states.js';

const limit = 20;

function Copies({ assets }: { assets: Asset[] }): VNode {
  const isShared = new Set(assets.map(({ userId }) => userId)).size > 1;
  async function keepOnly(kept: Asset): Promise<void> {
    if (
      isShared &&
      !(await ask(`These belong to several users. All but ${kept.userId} would lose their copy.`, 'Move to trash'))
    )
      return;
    await trash(assets.flatMap(({ id }) => (id === kept.id ? [] : id)));
  }
  return (
    <ul class="card cards small">
      {assets.map((asset) => (
        <li key={asset.id} class="stack tight">
          <a class="tile" href={href(`assets/${asset.id}`)} aria-label={nameOf(asset)}>
            <Picture asset={asset} />
          </a>
          <span>{nameOf(asset)}</span>
          <small>
            {asset.width} × {asset.height} · {bytes(asset.size)}
            {isShared && ` · ${asset.userId}`}
          </small>
          <button aria-label={`Keep only this: ${nameOf(asset)}`} onClick={handle(() => keepOnly(asset))}>
            Keep only this
          </button>
        </li>
      ))}
    </ul>
  );
}

export function DuplicatesPage({ parameters }: Route): VNode {
  const page = pageIn(parameters);
  const loaded = useLoad(String(page), () => call(api.GET('/v1/duplicates', { params: { query: { page, limit } } })));
  const { pagination, pendingCount = 0 } = loaded.data ?? {};
  useChanges(loaded.reload);
  return (
    <>
      <Heading title="Duplicates">
        {pendingCount > 0 && <small>{counted(pendingCount, 'picture')} still to compare</small>}
      </Heading>
      <When loaded={loaded}>
        {({ groups }) =>
          groups.length === 0 ? (
            <Empty icon="duplicates" title="No duplicates">
              Pictures that differ only in size, compression or a light crop are listed here.
            </Empty>
          ) : (
            <div class="stack">
              {groups.map(({ assets }) => (
                <Copies key={assets[0]?.id} assets={assets} />
              ))}
            </div>
          )
        }
      </When>
      <Pager
        page={page}
        hasNext={page * limit < (pagination?.total ?? 0)}
        turn={(to) => go('duplicates', { page: String(to) })}
      />
    </>
  );
}
