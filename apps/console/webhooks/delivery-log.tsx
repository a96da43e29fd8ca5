import type { VNode } from 'preact';
import { api, call } from '../api/client.js';
import { useLive } from '../api/events.js';
import { handle } from '../state/notices.js';
import { go } from '../state/route.js';
import { useLoad } from '../state/use-load.js';
import { moment } from '../ui/format.js';
import { Pager, Status } from '../ui/parts.js';
import { When } from '../ui/states.js';

const limit = 20;

const indented = (json = '{}'): string => JSON.stringify(JSON.parse(json), null, 2);

export function DeliveryLog({ id, page }: { id: string; page: number }): VNode {
  const turn = (to: number): void => go(`webhooks/${id}`, { page: String(to) });
  const params = { path: { id }, query: { limit: limit + 1, offset: (page - 1) * limit, bodies: 'true' } };
  const loaded = useLoad(String(page), () => call(api.GET('/v1/webhooks/{id}/deliveries', { params })));
  useLive(loaded, (deliveries) => deliveries.some(({ status }) => status === 'pending'));
  const replay = (deliveryId: string): Promise<void> =>
    call(api.POST('/v1/webhooks/{id}/deliveries/{deliveryId}/replay', { params: { path: { id, deliveryId } } })).then(
      loaded.reload,
    );

  return (
    <When loaded={loaded}>
      {(deliveries) => (
        <>
          {deliveries.length === 0 && <small>Nothing has been sent here yet.</small>}
          <ul class="log" aria-label="Deliveries">
            {deliveries.slice(0, limit).map((delivery) => (
              <li key={delivery.id} class="row">
                <details class="grow">
                  <summary>
                    <Status status={delivery.status} /> <code>{delivery.event}</code>{' '}
                    <small>{moment(delivery.createdAt)}</small>
                  </summary>
                  {delivery.attempts.map(({ at, status, response, error, ms }) => (
                    <div key={at}>
                      <p>
                        {moment(at)}: {error ?? `answered ${status ?? ''}`} in {ms} ms
                      </p>
                      {response && <pre>{response}</pre>}
                    </div>
                  ))}
                  {delivery.nextAttemptAt && <p>Next attempt: {moment(delivery.nextAttemptAt)}</p>}
                  <p>What was sent:</p>
                  <pre tabIndex={0}>{indented(delivery.body)}</pre>
                </details>
                <button onClick={handle(() => replay(delivery.id))}>Send again</button>
              </li>
            ))}
          </ul>
          <Pager page={page} hasNext={deliveries.length > limit} turn={turn} />
        </>
      )}
    </When>
  );
}
