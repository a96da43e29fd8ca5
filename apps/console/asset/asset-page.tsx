import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { api, asForm, byId, call, getAsset, type Asset } from '../api/client.js';
import { hasPicture, isDeliverable } from '../api/delivery.js';
import { announceChange, useLive } from '../api/events.js';
import { erase, restore, trash } from '../api/trash.js';
import { ask, field, handle, tell } from '../state/notices.js';
import { go, href, type Route } from '../state/route.js';
import { useLoad } from '../state/use-load.js';
import { nameOf } from '../ui/format.js';
import { FileButton } from '../ui/forms.js';
import { IconButton } from '../ui/icon.js';
import { Card, Heading, Status } from '../ui/parts.js';
import { When } from '../ui/states.js';
import { Details, Exif, Stages } from './details.js';
import { Faces } from './faces.js';
import { Labels, Tags } from './labels.js';
import { Preview } from './preview.js';
import { Transcript } from './transcript.js';
import { Versions } from './versions.js';

function Actions({ asset }: { asset: Asset }): VNode {
  const { id } = asset;
  if (asset.status === 'trashed')
    return (
      <>
        <button onClick={handle(() => restore([id]))}>Restore</button>
        <button onClick={handle(async () => (await erase([id])) && go('trash'))}>Delete for good</button>
      </>
    );
  const download = async (): Promise<void> =>
    location.assign(
      (await call(api.POST('/v1/sign', { body: { asset_id: id, expires: 4 * 3600, download: true } }))).url,
    );
  async function replaceFile(file: File): Promise<void> {
    if (
      !(await ask(
        `Replace this file with ${file.name}? Its URLs stay, and the old file is kept as a version for 30 days.`,
        'Replace',
      ))
    )
      return;
    await call(api.PUT('/v1/assets/{id}/file', { ...byId(id), ...asForm(file) }));
    tell({ text: 'Replaced' });
    announceChange();
  }
  return (
    <>
      {asset.embeddingModel && (
        <a class="button" href={href('library', { similar: id })}>
          Find similar
        </a>
      )}
      {hasPicture(asset) && (
        <a class="button" href={href(`playground/${id}`, { w: '800', fmt: 'webp' })}>
          Transform
        </a>
      )}
      {isDeliverable(asset) && <button onClick={handle(download)}>Original</button>}
      {isDeliverable(asset) && <FileButton take={replaceFile}>Replace file</FileButton>}
      <IconButton name="trash" label="Move to trash" onClick={handle(() => trash([id]))} />
    </>
  );
}

function Title({ asset: { id, title, originalName } }: { asset: Asset }): VNode {
  async function save(form: FormData): Promise<void> {
    await call(api.PATCH('/v1/assets/{id}', { ...byId(id), body: { title: field(form, 'title') || null } }));
    announceChange();
  }
  return (
    <form class="card row" onSubmit={handle(save)}>
      <input
        key={title}
        class="grow"
        name="title"
        aria-label="Title"
        placeholder={originalName}
        maxLength={1000}
        defaultValue={title ?? ''}
      />
      <button>Rename</button>
    </form>
  );
}

/** No event tells of a single stage or a stream, so an asset with work under way is asked for again. */
const isChanging = ({ status, stages, metadata }: Asset): boolean =>
  status === 'queued' ||
  status === 'active' ||
  metadata.hls_status === 'processing' ||
  (status === 'completed' && Object.values(stages).some((stage) => stage.status === 'pending'));

export function AssetPage({ id = '', parameters }: Route): VNode {
  const loaded = useLoad(id, () => getAsset(id));
  const { data, reload } = loaded;
  const media = useRef<HTMLVideoElement>(null);
  useLive(loaded, isChanging);
  const changed = (): void => announceChange();
  const back = (
    <IconButton name="back" label="Back" onClick={() => (history.length > 1 ? history.back() : go('library'))} />
  );
  const makeStream = handle(() =>
    call(api.POST('/v1/assets/{id}/adaptive-stream', { ...byId(id), body: {} })).then(reload),
  );

  return (
    <>
      <Heading title={data ? nameOf(data) : 'File'} before={back}>
        {data && data.status !== 'completed' && <Status status={data.status} />}
        {data && <Actions asset={data} />}
      </Heading>
      <When loaded={loaded}>
        {(asset) => (
          <div class="columns">
            <div class="stack">
              <Preview
                key={asset.fileHash}
                asset={asset}
                parameters={parameters}
                media={media}
                makeStream={makeStream}
              />
              <Transcript asset={asset} media={media} />
              {asset.ai.text && (
                <Card title="Text">
                  <p class="scrolling lines" tabIndex={0}>
                    {asset.ai.text}
                  </p>
                </Card>
              )}
            </div>
            <div class="stack">
              <Title asset={asset} />
              {asset.summary && (
                <Card title="Summary">
                  <p>{asset.ai.summaryLong ?? asset.summary}</p>
                </Card>
              )}
              <Faces asset={asset} media={media} changed={changed} />
              <Labels asset={asset} />
              <Tags asset={asset} changed={changed} />
              <Details asset={asset} />
              <Versions asset={asset} />
              <Exif asset={asset} />
              <Stages asset={asset} changed={reload} />
            </div>
          </div>
        )}
      </When>
    </>
  );
}
