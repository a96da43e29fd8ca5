import type { VNode } from 'preact';
import { api, byId, call } from '../api/client.js';
import { ask, handle } from '../state/notices.js';
import { useLoad } from '../state/use-load.js';
import { moment } from '../ui/format.js';
import { IconButton } from '../ui/icon.js';
import { Heading } from '../ui/parts.js';
import { When } from '../ui/states.js';
import { Table } from '../ui/table.js';
import { NewKey } from './new-key.js';

export function KeysPage(): VNode {
  const loaded = useLoad('', () => call(api.GET('/v1/keys')));
  async function revoke(id: string, name: string): Promise<void> {
    if (
      !(await ask(
        `Revoke ${name}? Whatever uses it, and every token that it has made, stops working at once.`,
        'Revoke',
      ))
    )
      return;
    await call(api.DELETE('/v1/keys/{id}', byId(id)));
    loaded.reload();
  }
  return (
    <>
      <Heading title="Keys" />
      <When loaded={loaded}>
        {({ keys }) => (
          <div class="columns">
            <Table
              label="Keys"
              rows={keys}
              columns={{
                Name: ({ name }) => name,
                Key: ({ prefix }) => <code>{prefix}…</code>,
                Scopes: ({ scopes }) => scopes.join(', '),
                'Last used': ({ lastUsedAt }) => (lastUsedAt ? moment(lastUsedAt) : 'Never'),
                Expires: ({ expiresAt }) => (expiresAt ? moment(expiresAt) : 'Never'),
                Revoke: ({ id, name }) => (
                  <IconButton name="trash" label={`Revoke ${name}`} onClick={handle(() => revoke(id, name))} />
                ),
              }}
            />
            <NewKey create={(body) => call(api.POST('/v1/keys', { body })).finally(loaded.reload)} />
          </div>
        )}
      </When>
    </>
  );
}
