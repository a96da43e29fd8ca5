import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { api, byId, call, type Webhook } from '../api/client.js';
import { eventNames } from '../api/events.js';
import { ask, field, handle, tell, ticked } from '../state/notices.js';
import { go, href, pageIn, type Route } from '../state/route.js';
import { useLoad } from '../state/use-load.js';
import { Choices, Field, Secret } from '../ui/forms.js';
import { Card, Heading } from '../ui/parts.js';
import { Empty, When } from '../ui/states.js';
import { Table } from '../ui/table.js';
import { DeliveryLog } from './delivery-log.js';

type Subscription = Pick<Webhook, 'url' | 'events'>;

function WebhookForm(props: {
  webhook?: Subscription;
  action: string;
  save: (body: Subscription) => Promise<unknown>;
}): VNode {
  const { url, events = [] } = props.webhook ?? {};
  function submit(form: FormData): Promise<unknown> {
    const chosen = ticked(form, 'events');
    return props.save({ url: field(form, 'url'), events: chosen.length > 0 ? chosen : ['*'] });
  }
  // Its own patterns, such as `asset.*`, are offered too, or saving would drop them.
  const all = [...new Set([...eventNames, ...events])];
  return (
    <form class="stack" onSubmit={handle(submit)}>
      <Field label="URL" name="url" type="url" value={url} hint="https://example.com/events" required />
      <Choices
        legend="Only these events (none ticked means all)"
        name="events"
        all={events.join() === '*' ? eventNames : all}
        chosen={events}
      />
      <button class="primary">{props.action}</button>
    </form>
  );
}

function OneWebhook({ webhook, page, changed }: { webhook: Webhook; page: number; changed: () => void }): VNode {
  const id = String(webhook.id);
  async function save(body: Subscription): Promise<void> {
    await call(api.PATCH('/v1/webhooks/{id}', { ...byId(id), body }));
    tell({ text: 'Saved' });
    changed();
  }
  async function remove(): Promise<void> {
    if (!(await ask(`Stop sending events to ${webhook.url}?`, 'Delete'))) return;
    await call(api.DELETE('/v1/webhooks/{id}', byId(id)));
    go('webhooks');
  }
  return (
    <div class="columns">
      <Card title={webhook.url}>
        <DeliveryLog id={id} page={page} />
      </Card>
      <Card title="Settings">
        <WebhookForm webhook={webhook} action="Save" save={save} />
        <button onClick={handle(remove)}>Delete webhook</button>
      </Card>
    </div>
  );
}

function AllWebhooks({ webhooks, changed }: { webhooks: Webhook[]; changed: () => void }): VNode {
  const [secret, setSecret] = useState('');
  async function create(body: Subscription): Promise<void> {
    setSecret((await call(api.POST('/v1/webhooks', { body }))).secret);
    changed();
  }
  return (
    <div class="columns">
      {webhooks.length === 0 ? (
        <Empty icon="webhooks" title="No webhooks">
          Add one, and your server hears of each file as soon as it is processed.
        </Empty>
      ) : (
        <Table
          label="Subscriptions"
          rows={webhooks}
          columns={{
            Receiver: ({ id, url }) => <a href={href(`webhooks/${id}`)}>{url}</a>,
            Events: ({ events }) => (events.includes('*') ? 'Every event' : events.join(', ')),
          }}
        />
      )}
      <Card title="New webhook">
        <WebhookForm key={secret} action="Add webhook" save={create} />
        <Secret label="Signing secret" text={secret} />
      </Card>
    </div>
  );
}

export function WebhooksPage({ id, parameters }: Route): VNode {
  const loaded = useLoad('', () => call(api.GET('/v1/webhooks')));
  const webhook = loaded.data?.find((other) => String(other.id) === id);
  return (
    <>
      <Heading title="Webhooks" />
      <When loaded={loaded}>
        {(webhooks) =>
          webhook ? (
            <OneWebhook webhook={webhook} page={pageIn(parameters)} changed={loaded.reload} />
          ) : (
            <AllWebhooks webhooks={webhooks} changed={loaded.reload} />
          )
        }
      </When>
    </>
  );
}
