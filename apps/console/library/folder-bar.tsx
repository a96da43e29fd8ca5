import type { VNode } from 'preact';
import { api, call } from '../api/client.js';
import { useChanges } from '../api/events.js';
import { href } from '../state/route.js';
import { useLoad } from '../state/use-load.js';
import { Icon } from '../ui/icon.js';

const linkTo = (folder: string): string => href('folders', { folder });

async function foldersIn(parent: string): Promise<{ path: string; assetCount: number }[]> {
  const all = [];
  let cursor: string | undefined;
  do {
    const page = await call(api.GET('/v1/folders', { params: { query: { parent, cursor } } }));
    all.push(...page.folders);
    cursor = page.nextCursor ?? undefined;
  } while (cursor);
  return all;
}

/** The way up from a folder, and the folders in it. */
export function FolderBar({ folder }: { folder: string }): VNode {
  const { data: inner = [], error, reload } = useLoad(folder, () => foldersIn(folder));
  useChanges(reload);
  const names = folder ? folder.split('/') : [];
  return (
    <nav class="stack tight folders" aria-label="Folders">
      {names.length > 0 && (
        <p>
          <a href={linkTo('')}>All folders</a>
          {names.map((name, depth) => (
            <span key={depth}>
              {' / '}
              {depth < names.length - 1 ? <a href={linkTo(names.slice(0, depth + 1).join('/'))}>{name}</a> : name}
            </span>
          ))}
        </p>
      )}
      <div class="chips">
        {inner.map(({ path, assetCount }) => (
          <a key={path} class="button" href={linkTo(path)}>
            <Icon name="folders" />
            {path.split('/').pop()} <small>{assetCount.toLocaleString()}</small>
          </a>
        ))}
      </div>
      {error && <p role="alert">{error.message}</p>}
    </nav>
  );
}
