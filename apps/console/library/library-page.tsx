import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { AlbumHeading } from '../albums/album-heading.js';
import { useChanges } from '../api/events.js';
import { erase } from '../api/trash.js';
import { handle, report } from '../state/notices.js';
import { href, type Parameters, type Route } from '../state/route.js';
import { useStore } from '../state/store.js';
import { counted } from '../ui/format.js';
import { Heading } from '../ui/parts.js';
import { Empty, Failure, Loading, Outdated } from '../ui/states.js';
import { UploadButton } from '../uploads/upload-button.js';
import { FacetList } from './facet-list.js';
import { FolderBar } from './folder-bar.js';
import { Grid } from './grid.js';
import { MonthGuide } from './month-guide.js';
import { isByMeaning, isNarrowed } from './queries.js';
import { ResultPages } from './result-pages.js';
import { SearchBar } from './search-bar.js';
import { SelectionBar } from './selection-bar.js';
import { Tile } from './tile.js';

function Nothing({ view }: { view: Parameters }): VNode {
  if (view.trash)
    return (
      <Empty icon="trash" title="The trash is empty">
        A deleted file waits here for 30 days.
      </Empty>
    );
  if (view.folders)
    return (
      <Empty icon="folders" title={view.folder ? 'No files directly in this folder' : 'No files at the top'}>
        A file is in a folder if it was given a path, or comes from a <a href={href('sources')}>source</a>.
      </Empty>
    );
  if (isNarrowed(view))
    return (
      <Empty icon="search" title="Nothing matches">
        Files that are still being analysed may not be found yet.{' '}
        {view.q && isByMeaning(view) && (
          <>
            <a href={href('library', { ...view, mode: 'words' })}>Search by words</a>
            {' · '}
          </>
        )}
        <a href={href('library')}>Show everything</a>
      </Empty>
    );
  return (
    <Empty icon="upload" title="No files yet">
      Drop photos, videos, recordings or documents anywhere on this page.
    </Empty>
  );
}

function titleOf({ trash, timeline, folders, folder, similar, picture }: Parameters): string {
  if (folders) return folder?.split('/').pop() ?? 'Folders';
  if (trash) return 'Trash';
  if (timeline) return 'Timeline';
  return (similar ?? picture) ? 'Similar files' : 'Library';
}

/** The library, a search of it, the files that are like one, the timeline, a folder, or the trash. */
export function LibraryPage({ page, parameters }: Route): VNode {
  const isLibrary = page === 'library';
  const view: Parameters = isLibrary ? parameters : { [page]: 'true', folder: parameters.folder };
  const results = useMemo(() => ResultPages.of(view), [JSON.stringify(view)]);
  const { total, isCapped, counts, error, isBehind } = useStore(results.summary);
  const selected = useStore(results.selection.ids);
  useChanges(results.follow);

  function content(): VNode {
    if (total === undefined) return error ? <Failure error={error} retry={results.refresh} /> : <Loading />;
    if (total === 0) return <Nothing view={view} />;
    const guide = (index: number, scrollToIndex: (index: number) => void): VNode => (
      <MonthGuide months={counts?.months} index={index} scrollToIndex={scrollToIndex} />
    );
    return (
      <Grid results={results} total={total} guide={view.timeline ? guide : undefined}>
        {(item, index) => (
          <Tile
            item={item}
            selected={selected.has(item.id)}
            toggle={(extend) => void results.selection.toggle(item.id, index, extend).catch(report)}
          />
        )}
      </Grid>
    );
  }

  const emptyTrash = async (): Promise<unknown> =>
    (await erase(await results.idsBetween(0, (total ?? 0) - 1))) && results.selection.clear();
  const actions = (
    <>
      <small role="status">{total !== undefined && `${isCapped ? 'At least ' : ''}${counted(total, 'file')}`}</small>
      {view.trash
        ? Boolean(total) && <button onClick={handle(emptyTrash)}>Empty the trash</button>
        : !view.folders && <UploadButton />}
    </>
  );
  return (
    <>
      {view.groupId ? (
        <AlbumHeading id={view.groupId}>{actions}</AlbumHeading>
      ) : (
        <Heading title={titleOf(view)}>{actions}</Heading>
      )}
      {isLibrary && <SearchBar view={view} repeat={results.refresh} />}
      {view.folders && <FolderBar folder={view.folder ?? ''} />}
      {selected.size > 0 && <SelectionBar results={results} total={total ?? 0} />}
      <div class="library">
        {isLibrary && <FacetList view={view} counts={counts} />}
        <div class="grow">{content()}</div>
      </div>
      {total !== undefined && <Outdated error={error} />}
      {isBehind && !error && (
        <button class="floating primary" onClick={results.refresh}>
          Show changes
        </button>
      )}
    </>
  );
}
