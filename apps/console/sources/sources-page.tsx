import type { VNode } from 'preact';
import { api, byId, call, type Source } from '../api/client.js';
import { useLive } from '../api/events.js';
import { ask, handle, tell } from '../state/notices.js';
import { href } from '../state/route.js';
import { useLoad } from '../state/use-load.js';
import { counted, moment } from '../ui/format.js';
import { IconButton } from '../ui/icon.js';
import { Card, Facts, Heading, Status } from '../ui/parts.js';
import { Empty, When } from '../ui/states.js';
import { SourceForm } from './source-form.js';

const isBusy = ({ sync, pendingCount }: Source): boolean => sync.status === 'running' || pendingCount > 0;

function Failures({ source: { failures, sync } }: { source: Source }): VNode | null {
  if (failures.length === 0) return null;
  return (
    <details open>
      <summary>{counted(sync.failed, 'file')} failed</summary>
      <ul class="scrolling" tabIndex={0}>
        {failures.map(({ path, assetId, reason }) => (
          <li key={path}>
            {assetId ? <a href={href(`assets/${assetId}`)}>{path}</a> : path} <small>{reason}</small>
          </li>
        ))}
      </ul>
    </details>
  );
}

function SourceCard({ source, changed }: { source: Source; changed: () => void }): VNode {
  const { id, folder, url, s3, localFolder, assetCount, pendingCount, sync } = source;
  const name = folder || 'The top folder';
  const startSync = (): Promise<void> => call(api.POST('/v1/sources/{id}/sync', byId(id))).then(changed);
  async function purge(): Promise<void> {
    tell({ text: (await call(api.POST('/v1/sources/{id}/purge', { ...byId(id), body: {} }))).message });
  }
  async function remove(): Promise<void> {
    if (
      !(await ask(
        `Delete the source of ${name}? Its linked files go to the trash here, and the source itself is not touched.`,
        'Delete',
      ))
    )
      return;
    await call(api.DELETE('/v1/sources/{id}', byId(id)));
    changed();
  }
  const lastSync = sync.startedAt && (
    <>
      <Status status={sync.status} /> {sync.added} added, {sync.changed} changed, {sync.removed} removed{' '}
      <small>{moment(sync.startedAt)}</small>
    </>
  );
  return (
    <Card title={name}>
      <Facts
        pairs={[
          ['From', s3 ? `${s3.url}${s3.bucket}/${s3.prefix}` : (url ?? localFolder)],
          ['Originals', source.mode === 'link' ? 'Left where they are' : 'Copied'],
          ['URLs', source.public ? 'Public' : 'Must be signed'],
          ['Files', <a href={href('folders', { folder })}>{counted(assetCount, 'file')}</a>],
          [
            'Analysed',
            pendingCount > 0 && <progress aria-label="Analysed" max={assetCount} value={assetCount - pendingCount} />,
          ],
          ['Last sync', lastSync],
          ['Note', sync.message],
        ]}
      />
      <Failures source={source} />
      <p class="row">
        {!url && (
          <button disabled={sync.status === 'running'} onClick={handle(startSync)}>
            Sync now
          </button>
        )}
        <button onClick={handle(purge)}>Purge</button>
        <span class="grow" />
        <IconButton name="trash" label={`Delete ${name}`} onClick={handle(remove)} />
      </p>
    </Card>
  );
}

export function SourcesPage(): VNode {
  const loaded = useLoad('', () => call(api.GET('/v1/sources')));
  useLive(loaded, ({ sources }) => sources.some(isBusy));
  return (
    <>
      <Heading title="Sources">
        <small>A source serves and analyses files where they already are.</small>
      </Heading>
      <When loaded={loaded}>
        {({ sources }) => (
          <div class="columns">
            <div class="stack">
              {sources.length === 0 && (
                <Empty icon="sources" title="No sources">
                  Add a bucket or a web server, and its files appear in a folder.
                </Empty>
              )}
              {sources.map((source) => (
                <SourceCard key={source.id} source={source} changed={loaded.reload} />
              ))}
            </div>
            <SourceForm key={sources.length} added={loaded.reload} />
          </div>
        )}
      </When>
    </>
  );
}
