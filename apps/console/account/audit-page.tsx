import type { VNode } from 'preact';
import { api, call } from '../api/client.js';
import { field, handle } from '../state/notices.js';
import { go, href, type Route } from '../state/route.js';
import { useLoad } from '../state/use-load.js';
import { moment } from '../ui/format.js';
import { Heading } from '../ui/parts.js';
import { When } from '../ui/states.js';
import { Table } from '../ui/table.js';

const limit = 50;

export function AuditPage({ parameters }: Route): VNode {
  const { action, before } = parameters;
  const query = { limit, action, before: before ? Number(before) : undefined };
  const loaded = useLoad(JSON.stringify(query), () =>
    Promise.all([call(api.GET('/v1/audit', { params: { query } })), call(api.GET('/v1/keys'))]),
  );
  return (
    <>
      <Heading title="Audit log">
        <form class="row" onSubmit={handle((form) => go('audit', { action: field(form, 'action') }))}>
          <input key={action} name="action" aria-label="Action" placeholder="asset.deleted" defaultValue={action} />
          <button>Filter</button>
        </form>
      </Heading>
      <When loaded={loaded}>
        {([{ entries }, { keys }]) => (
          <div class="stack">
            <Table
              label="Entries"
              rows={entries}
              columns={{
                When: ({ at }) => moment(at),
                What: (entry) => <code>{entry.action}</code>,
                Subject: ({ assetId, subject }) =>
                  assetId ? <a href={href(`assets/${assetId}`)}>{assetId}</a> : subject,
                User: ({ userId }) => userId,
                Key: ({ keyId }) => keys.find(({ id }) => id === keyId)?.name ?? keyId,
              }}
            />
            {entries.length === limit && (
              <a href={href('audit', { action, before: String(entries.at(-1)?.id) })}>Older entries</a>
            )}
          </div>
        )}
      </When>
    </>
  );
}
