import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { api, byId, call, type Asset } from '../api/client.js';
import { plainUrl } from '../api/delivery.js';
import { ask, field, handle, tell } from '../state/notices.js';
import type { Parameters } from '../state/route.js';
import { useLoad } from '../state/use-load.js';
import { IconButton } from '../ui/icon.js';
import { Card, Copyable } from '../ui/parts.js';
import { When } from '../ui/states.js';

/** As a URL has it: layers are JSON in base64url. */
function asParameter(value: unknown): string {
  if (typeof value !== 'object') return typeof value === 'string' ? value : JSON.stringify(value);
  const bytes = Array.from(new TextEncoder().encode(JSON.stringify(value)), (byte) => String.fromCharCode(byte));
  return btoa(bytes.join('')).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

export function NamedTransformations({
  asset,
  values,
  change,
}: {
  asset: Asset;
  values: Parameters;
  change: (values: Parameters) => void;
}): VNode {
  const loaded = useLoad('', () => call(api.GET('/v1/transformations')));
  const [saved, setSaved] = useState('');

  async function save(alias: string): Promise<void> {
    const known = loaded.data?.find((other) => other.alias === alias);
    const body = { name: known?.name ?? alias, alias, commands: values };
    if (!known) await call(api.POST('/v1/transformations', { body }));
    else if (await ask(`Replace ${alias}? Every URL that uses it changes.`, 'Replace'))
      await call(api.PUT('/v1/transformations/{id}', { ...byId(known.id), body }));
    else return;
    setSaved(alias);
    tell({ text: `Saved. Use it as ?t=${alias}` });
    loaded.reload();
  }

  async function remove(id: string, alias: string): Promise<void> {
    if (!(await ask(`Delete ${alias}? URLs that use it stop working.`, 'Delete'))) return;
    await call(api.DELETE('/v1/transformations/{id}', byId(id)));
    loaded.reload();
  }

  const apply = (alias: string, commands: object): void => {
    const given = Object.entries(commands).filter(([, value]) => value !== null);
    change(Object.fromEntries(given.map(([name, value]) => [name, asParameter(value)])));
    setSaved(alias);
  };

  return (
    <Card title="Named transformations">
      <When loaded={loaded}>
        {(all) => (
          <div class="chips">
            {all.map(({ id, alias, commands }) => (
              <span key={id}>
                <button class="plain" onClick={() => apply(alias, commands)}>
                  {alias}
                </button>
                <IconButton name="close" label={`Delete ${alias}`} onClick={handle(() => remove(id, alias))} />
              </span>
            ))}
          </div>
        )}
      </When>
      <form class="row" onSubmit={handle((form) => save(field(form, 'alias')))}>
        <input
          class="grow"
          name="alias"
          aria-label="Name"
          placeholder="A name for these settings, such as hero"
          required
        />
        <button>Save</button>
      </form>
      {loaded.data?.some(({ alias }) => alias === saved) && (
        <Copyable label="Named URL" text={plainUrl(asset, { t: saved })} />
      )}
    </Card>
  );
}
