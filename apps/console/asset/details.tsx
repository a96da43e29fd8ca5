import type { VNode } from 'preact';
import { api, byId, call, type Asset } from '../api/client.js';
import { ask, handle } from '../state/notices.js';
import { href } from '../state/route.js';
import { bytes, cameraOf, clock, moment, taken } from '../ui/format.js';
import { Card, Facts, Status } from '../ui/parts.js';

const shown = (value: unknown): string => (typeof value === 'string' ? value : JSON.stringify(value));
const pairsOf = (values: object): [string, string][] =>
  Object.entries(values).map(([name, value]) => [name, shown(value)]);

export function Details({ asset }: { asset: Asset }): VNode {
  const swatches = asset.colors.map((colour) => (
    <span key={colour} class="swatch" title={colour} style={{ background: colour }} />
  ));
  return (
    <Card title="Details">
      <Facts
        pairs={[
          ['File', asset.originalName],
          [
            'Path',
            asset.path && (
              <a href={href('folders', { folder: asset.path.split('/').slice(0, -1).join('/') })}>{asset.path}</a>
            ),
          ],
          ['Type', asset.mimeType],
          ['Size', bytes(asset.size)],
          ['Pixels', asset.width && `${asset.width} × ${asset.height ?? 0}`],
          ['Length', asset.duration && clock(asset.duration)],
          ['Pages', asset.pageCount],
          ['Taken', taken(asset)],
          ['Camera', cameraOf(asset)],
          ['Place', asset.locationString],
          ['Colours', swatches.length > 0 && swatches],
          ['Added', moment(asset.createdAt)],
          ['Expires', asset.expires_at && moment(asset.expires_at)],
          ['Id', <code>{asset.id}</code>],
        ]}
      />
      <details>
        <summary>Metadata</summary>
        <Facts pairs={pairsOf(asset.metadata)} />
      </details>
    </Card>
  );
}

export function Exif({ asset }: { asset: Asset }): VNode | null {
  const pairs = pairsOf(asset.exif ?? {});
  if (pairs.length === 0) return null;
  return (
    <details class="card">
      <summary>EXIF ({pairs.length})</summary>
      <Facts pairs={pairs} />
    </details>
  );
}

export function Stages({ asset, changed }: { asset: Asset; changed: () => void }): VNode {
  const analyse = async (): Promise<void> => {
    if (!(await ask('Analyse this file again? It is charged, and its faces lose their names.', 'Analyse'))) return;
    await call(api.POST('/v1/assets/{id}/analyze', { ...byId(asset.id), body: {} }));
    changed();
  };
  const order = ['failed', 'pending', 'done', 'skipped'];
  const stages = Object.entries(asset.stages).sort(([, a], [, b]) => order.indexOf(a.status) - order.indexOf(b.status));
  const results = stages.map(([name, { status, reason }]): [string, VNode] => [
    name,
    <>
      <Status status={status} /> <small>{reason}</small>
    </>,
  ]);
  return (
    <Card title="Stages">
      <Facts pairs={results} />
      {(asset.status === 'completed' || asset.status === 'failed') && (
        <button onClick={handle(analyse)}>Analyse again</button>
      )}
    </Card>
  );
}
