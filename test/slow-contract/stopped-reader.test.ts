import { sql } from '#platform';
import { openStream } from '../support/event-stream.js';
import { eventually } from '../support/eventually.js';
import { sharedStack } from '../support/stack.js';

const stack = sharedStack();
const tenant = await stack.tenant();

it('drops from its notification stream a reader that has stopped, and gives one that reads everything', async () => {
  const [stopped, reading] = [await openStream(tenant), await openStream(tenant)];
  stopped.response.pause();
  await stack.query(
    sql`INSERT INTO event (tenant_id, user_id, owner_id, type, body) SELECT ${tenant.connection.orgId}, 'u', 'u', 'a', json_build_object('pad', repeat('x', 100000))::text FROM generate_series(1, 300)`,
  );
  await eventually(() => expect(reading.events).toHaveLength(300));
  reading.close();
  // The server has closed its end when a write of ours is answered with a reset. HTTP ignores an empty line.
  await eventually(() => (stopped.response.socket.write('\r\n'), expect(stopped.response.socket.destroyed).toBe(true)));
  expect(stopped.events.length).toBeLessThan(300);
});
