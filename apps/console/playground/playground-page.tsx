import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { api, call, getAsset, type Asset } from '../api/client.js';
import { hasPicture, plainUrl, signedUrl } from '../api/delivery.js';
import { handle } from '../state/notices.js';
import { filled, href, replace, type Parameters, type Route } from '../state/route.js';
import { useLoad } from '../state/use-load.js';
import { bytes, nameOf } from '../ui/format.js';
import { Card, Copyable, Heading } from '../ui/parts.js';
import { Picture } from '../ui/picture.js';
import { Empty, When } from '../ui/states.js';
import { ControlPanel } from './control-panel.js';
import { generative } from './controls.js';
import { NamedTransformations } from './named.js';
import { useRender } from './use-render.js';

const lifetimes = { 'Sign for a day': 24, 'Sign for good': undefined };

function Address({ asset, values, mustSign }: { asset: Asset; values: Parameters; mustSign?: boolean }): VNode {
  const plain = plainUrl(asset, values);
  const [signed, setSigned] = useState({ plain: '', url: '' });
  return (
    <Card title="URL">
      <Copyable label="Delivery URL" text={plain} />
      <div class="row wrap">
        {Object.entries(lifetimes).map(([title, hours]) => (
          <button
            key={title}
            onClick={handle(async () => setSigned({ plain, url: await signedUrl(asset, values, hours) }))}
          >
            {title}
          </button>
        ))}
        {mustSign && <small>This URL works only when it is signed.</small>}
      </div>
      {signed.plain === plain && (
        <>
          <p role="status">Signed, for anyone who has it:</p>
          <Copyable label="Signed URL" text={signed.url} />
        </>
      )}
    </Card>
  );
}

function Workbench({ asset, values }: { asset: Asset; values: Parameters }): VNode {
  const change = (to: Parameters): void => replace(`playground/${asset.id}`, to);
  // A generative edit costs real money, so each one waits for a press of its own.
  const [approved, approve] = useState('');
  const isHeld = generative.some(({ name }) => values[name]) && approved !== JSON.stringify(values);
  // With no format, a video or a document would come as it is stored.
  const asked = { ...(!asset.mimeType.startsWith('image/') && { fmt: 'jpeg' }), ...filled(values) };
  const { data: rendered, error, loading } = useRender(asset, isHeld ? undefined : asked);
  return (
    <div class="columns">
      <div class="stack pinned">
        <div class="stage workbench" aria-busy={loading}>
          {rendered && <img src={rendered.src} alt={`${nameOf(asset)}, transformed`} />}
          {isHeld && (
            <button class="primary" onClick={() => approve(JSON.stringify(values))}>
              Generate (charged)
            </button>
          )}
          {error && (
            <p class="bad" role="alert">
              {error.message}
            </p>
          )}
          {loading && !isHeld && !rendered && !error && <span class="spinner" />}
        </div>
        <p class="measures" role="status">
          {rendered &&
            `${rendered.width} × ${rendered.height} · ${rendered.blob.type} · ${bytes(rendered.blob.size)} (original: ${bytes(asset.size)})`}
        </p>
        <Address asset={asset} values={asked} mustSign={rendered?.needsSignature} />
        <NamedTransformations asset={asset} values={asked} change={change} />
      </div>
      <div class="stack">
        <ControlPanel values={values} change={change} />
      </div>
    </div>
  );
}

function Chooser({ assets }: { assets: Asset[] }): VNode {
  if (assets.length === 0)
    return (
      <Empty icon="playground" title="No picture to work on">
        Drop one anywhere on this page, and choose Transform in the <a href={href('library')}>library</a>.
      </Empty>
    );
  return (
    <>
      <p>Choose a recent picture, or open any file in the library and press Transform.</p>
      <div class="cards small">
        {assets.map((asset) => (
          <a key={asset.id} class="tile" href={href(`playground/${asset.id}`, { w: '800', fmt: 'webp' })}>
            <Picture asset={asset} />
            <span class="caption clipped">{nameOf(asset)}</span>
          </a>
        ))}
      </div>
    </>
  );
}

async function recentPictures(): Promise<Asset[]> {
  const { data } = await call(api.GET('/v1/assets', { params: { query: { type: 'image/', limit: 24 } } }));
  return data.filter(hasPicture);
}

export function PlaygroundPage({ id, parameters }: Route): VNode {
  const loaded = useLoad<Asset | Asset[]>(id ?? '', () => (id ? getAsset(id) : recentPictures()));
  return (
    <>
      <Heading title="Playground">
        {id && (
          <>
            <a class="button" href={href('playground')}>
              Another picture
            </a>
            <a class="button" href={href(`playground/${id}`)}>
              Reset
            </a>
          </>
        )}
      </Heading>
      <When loaded={loaded}>
        {(data) => (Array.isArray(data) ? <Chooser assets={data} /> : <Workbench asset={data} values={parameters} />)}
      </When>
    </>
  );
}
