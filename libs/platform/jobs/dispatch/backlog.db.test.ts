import { endUserParty, requester } from '#platform';
import { openDatabase, refused } from '../../../../test/support/database.js';
import { Outbox } from '../outbox.js';
import { Backlog } from './backlog.js';

const { database, settings, service, newCaller } = await openDatabase();
settings.maxWaitingJobs = 3;

const add = (tenant, user, queue, isBounded = true) =>
  requester.run({ party: endUserParty(tenant, user, isBounded) }, () =>
    database.transaction((tx) => service(Outbox).add(tx, tenant, { queue, name: 'asset.resume', payload: {} })),
  );
const headsOf = async (queue) => (await service(Backlog).heads(new Map([[queue, 2]]))).heads;

it("gives each member's first jobs", async () => {
  const [first, second] = [await newCaller(), await newCaller()];
  for (const user of ['ann', 'ann', 'ann', 'ben']) await add(first.tenant, user, 'face');
  await add(second.tenant, 'ann', 'face');
  const lengths = (await headsOf('face')).map(({ tenant, waiting }) => `${tenant === first.tenant} ${waiting.length}`);
  expect(lengths.sort()).toEqual(['false 1', 'true 1', 'true 2']);
});

it('looks at no more than 16 members of a crowd at a time, and at all of them in time', async () => {
  const { tenant } = await newCaller();
  for (let user = 0; user < 30; user++) await add(tenant, `user${user}`, 'hls');
  const seen = new Set();
  while (seen.size < 30) {
    const members = (await headsOf('hls')).map(({ member }) => member);
    expect(members.length).toBeLessThanOrEqual(16);
    for (const member of members) seen.add(member);
  }
});

it("refuses a token more jobs past its bound, but not its clean-ups, another user's or a key's", async () => {
  const { tenant } = await newCaller();
  for (const queue of ['ingest', 'documents', 'ingest']) await add(tenant, 'ann', queue);
  await expect(add(tenant, 'ann', 'ingest')).rejects.toMatchObject(refused(429, /3 jobs waiting/));
  await add(tenant, 'ann', 'housekeeping');
  await add(tenant, 'ben', 'ingest');
  await add(tenant, 'ann', 'ingest', false);
});
