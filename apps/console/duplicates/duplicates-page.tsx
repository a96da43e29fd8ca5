import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { api, call, type Asset } from '../api/client.js';
import { useChanges } from '../api/events.js';
import { merge } from '../api/trash.js';
import { handle } from '../state/notices.js';
import { go, href, pageIn, type Route } from '../state/route.js';
import { useLoad } from '../state/use-load.js';
import { bytes, counted, nameOf } from '../ui/format.js';
import { Heading, Pager } from '../ui/parts.js';
import { Picture } from '../ui/picture.js';
import { Empty, When } from '../ui/states.js';

const limit = 20;

interface CopiesProps {
  assets: Asset[];
  /** The copy that was kept, once the group is merged. */
  keptId?: string;
  setKept: (id?: string) => void;
}

function Copies({ assets, keptId, setKept }: CopiesProps): VNode {
  const isShared = new Set(assets.map(({ userId }) => userId)).size > 1;
  // Each user's copies are merged apart from the others'.
  const copiesOf = (asset: Asset): string[] =>
    assets.filter(({ userId }) => userId === asset.userId).map(({ id }) => id);
  const outcomeOf = (asset: Asset, kept: string): string =>
    asset.id !== kept && copiesOf(asset).includes(kept) ? 'In the trash' : 'Kept';
  async function keepOnly(asset: Asset): Promise<void> {
    await merge(asset.id, copiesOf(asset), () => setKept(undefined));
    setKept(asset.id);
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
          {keptId ? (
            <button disabled>{outcomeOf(asset, keptId)}</button>
          ) : copiesOf(asset).length === 1 ? (
            <button disabled>This user’s only copy</button>
          ) : (
            <button aria-label={`Keep only this: ${nameOf(asset)}`} onClick={handle(() => keepOnly(asset))}>
              Keep only this
            </button>
          )}
        </li>
      ))}
    </ul>
  );
}

const keyOf = ({ assets }: { assets: Asset[] }): string => assets[0]?.id ?? '';

/** A group keeps its place after it is merged, and the list changes only when asked to, so that no press lands on another group. */
export function DuplicatesPage({ parameters }: Route): VNode {
  const page = pageIn(parameters);
  const loaded = useLoad(String(page), () => call(api.GET('/v1/duplicates', { params: { query: { page, limit } } })));
  const { pagination, pendingCount = 0 } = loaded.data ?? {};
  const [kept, setKept] = useState<Partial<Record<string, string>>>({});
  const [hasChanges, setHasChanges] = useState(false);
  useChanges(() => (loaded.data?.groups.length === 0 ? loaded.reload() : setHasChanges(true)));
  useEffect(() => {
    setKept({});
    setHasChanges(false);
  }, [loaded.data]);
  const mergedCount = Object.values(kept).filter(Boolean).length;
  return (
    <>
      <Heading title="Duplicates">
        {pendingCount > 0 && <small>{counted(pendingCount, 'picture')} still to compare</small>}
        <button disabled={!hasChanges && mergedCount === 0} onClick={loaded.reload}>
          Show changes
        </button>
      </Heading>
      <When loaded={loaded}>
        {({ groups }) =>
          groups.length === 0 || mergedCount === pagination?.total ? (
            <Empty icon="duplicates" title="No duplicates">
              Pictures that differ only in size, compression or a light crop are listed here.
            </Empty>
          ) : (
            <div class="stack">
              {groups.map((group) => (
                <Copies
                  key={keyOf(group)}
                  assets={group.assets}
                  keptId={kept[keyOf(group)]}
                  setKept={(id) => setKept((known) => ({ ...known, [keyOf(group)]: id }))}
                />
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
