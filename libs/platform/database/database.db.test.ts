import { requester, sql } from '#platform';
import { openDatabase } from '../../../test/support/database.js';
import { eventually } from '../../../test/support/eventually.js';

const { database } = await openDatabase();
const partyOf = (member) => ({ tenant: 'tenant', member, isBounded: true });
const sleeping = async () =>
  (await database.rows(sql`SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'PgSleep'`))
    .length;

it("gives a token one connection, serves another beside it, and ends the token's reads when its client goes", async () => {
  const client = new AbortController();
  const reads = requester.run({ party: partyOf('ann'), signal: client.signal, onlyReads: true }, () =>
    Promise.allSettled(Array.from({ length: 20 }, () => database.rows(sql`SELECT pg_sleep(600)`))),
  );
  await eventually(async () => expect(await sleeping()).toBe(1));
  expect(await requester.run({ party: partyOf('ben') }, () => database.one(sql`SELECT 1 AS one`))).toEqual({ one: 1 });
  client.abort(new Error('gone'));
  expect((await reads).map(({ reason }) => reason.message)).toEqual(Array(20).fill('gone'));
  expect(await sleeping()).toBe(0);
});

it('finishes the writes of a client that has gone, also those that read outside their transaction', async () => {
  const write = () => database.transaction(() => database.one(sql`SELECT 1 AS one`));
  const written = requester.run({ party: partyOf('ann'), signal: AbortSignal.abort() }, () => [
    write(),
    write(),
    write(),
  ]);
  expect(await Promise.all(written)).toEqual(Array(3).fill({ one: 1 }));
});
