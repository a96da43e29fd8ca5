import { Writable } from 'node:stream';
import { sql } from '#platform';
import { openDatabase } from '../../../../test/support/database.js';
import { eventually } from '../../../../test/support/eventually.js';
import { Feed } from './feed.js';

const { database, newCaller } = await openDatabase();

it('reads a backlog once for a reader, and holds little of it for one that has stopped', async () => {
  const { tenant } = await newCaller();
  const sizes = [...Array(40).fill(100_000), 600_000, ...Array(450).fill(10)];
  await database.rows(sql`
    INSERT INTO event (tenant_id, user_id, owner_id, type, body)
    SELECT ${tenant}, 'u', 'u', 'a', repeat('x', size) FROM unnest(${sizes}::int[]) AS size`);
  let [rowsRead, text] = [0, ''];
  const feed = new Feed(tenant, {
    async rows(query) {
      const rows = await database.rows(query);
      rowsRead += rows.length;
      return rows;
    },
  });
  const stopped = new Writable({ write() {} });
  const reading = new Writable({
    write(chunk, _, done) {
      text += chunk;
      setImmediate(done);
    },
  }).on('drain', () => feed.task.trigger());
  for (const response of [stopped, reading]) feed.listeners.add({ response, userId: 'system', position: 0 });
  feed.task.start();

  const received = () => [...text.matchAll(/data: (x+)\n\n/g)].map(([, body]) => body.length);
  await eventually(() => expect(received()).toEqual(sizes)).finally(() => feed.task.stop());
  expect(rowsRead).toBe(sizes.length);
  expect(stopped.writableLength).toBeLessThan(400_000);
});
