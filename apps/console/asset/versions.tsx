import type { VNode } from 'preact';
import { api, byId, call, type Asset } from '../api/client.js';
import { announceChange } from '../api/events.js';
import { handle, tell } from '../state/notices.js';
import { useLoad } from '../state/use-load.js';
import { bytes, moment } from '../ui/format.js';
import { Card } from '../ui/parts.js';

export function Versions({ asset: { id, version: latest } }: { asset: Asset }): VNode | null {
  const { data } = useLoad(`${id} ${latest}`, async () =>
    latest > 1 ? call(api.GET('/v1/assets/{id}/versions', byId(id))) : undefined,
  );
  async function restore(version: number): Promise<void> {
    await call(api.POST('/v1/assets/{id}/versions/{version}/restore', { params: { path: { id, version } } }));
    tell({ text: `Version ${version} is back` });
    announceChange();
  }
  if (!data?.versions.length) return null;
  return (
    <Card title="Earlier versions">
      {data.versions.map(({ version, size, mimeType, replacedAt }) => (
        <p key={version} class="row">
          <span class="grow">
            {mimeType}, {bytes(size)} <small>until {moment(replacedAt)}</small>
          </span>
          <button onClick={handle(() => restore(version))}>Restore version {version}</button>
        </p>
      ))}
    </Card>
  );
}
