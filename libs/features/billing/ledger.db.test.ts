import { Ledger, LimitedCharges, monthlyStatement } from '#billing';
import { sql } from '#platform';
import { Tenants } from '#tenants';
import { openDatabase, refused } from '../../../test/support/database.js';

const { database, service, newCaller, addAsset } = await openDatabase();
const ledger = service(Ledger);
const search = { type: 'ai_search', quantity: 1 };
let payer;
beforeEach(async () => (payer = await newCaller()));

/** Limits are in micro-dollars, and a search costs 1,000. */
const limit = (plan) => service(Tenants).set(payer.tenant, plan);
const charge = (usage = search, userId = 'system') =>
  database.transaction((tx) => ledger.charge(tx, { ...payer, userId }, usage));
const charged = () =>
  database.rows(sql`SELECT user_id, count(*) FROM usage_entry WHERE tenant_id = ${payer.tenant} GROUP BY 1 ORDER BY 1`);
async function statusesOf100(call) {
  const outcomes = await Promise.allSettled(Array.from({ length: 100 }, (_, index) => call(index)));
  const statuses = Object.groupBy(outcomes, ({ reason }) => (reason ? reason.status : 200));
  return Object.fromEntries(Object.entries(statuses).map(([status, { length }]) => [status, length]));
}

describe('a cap that fits 10 of 100 charges at once', () => {
  it.each([
    ['in a transaction each', () => charge()],
    ['in shared transactions', () => service(LimitedCharges).charge({ ...payer, ...search })],
  ])('lets exactly 10 through, %s', async (_, call) => {
    await limit({ cap: 10_000 });
    expect(await statusesOf100(call)).toEqual({ 200: 10, 402: 90 });
    await expect(call()).rejects.toMatchObject(refused(402, /monthly cap of \$0.0100/));
    expect(await charged()).toEqual([{ userId: 'system', count: 10 }]);
  });

  it('holds for each end user by itself', async () => {
    await limit({ userCap: 5000 });
    expect(await statusesOf100((index) => charge(search, `user${index % 2}`))).toEqual({ 200: 10, 402: 90 });
    expect(await charged()).toEqual([0, 1].map((number) => ({ userId: `user${number}`, count: 5 })));
  });
});

it('counts what was charged before there was a limit, and what is held until it is released', async () => {
  const { id } = await addAsset(payer);
  await charge();
  await limit({ cap: 2000 });
  await database.transaction((tx) => ledger.hold(tx, payer, id, search));
  await expect(charge()).rejects.toMatchObject(refused(402, /cap/));
  await ledger.release(database, id, search.type);
  await charge();
  expect(await charged()).toEqual([{ userId: 'system', count: 2 }]);
});

it('charges a named piece of work once, and lets its repeat past a cap that is reached', async () => {
  await limit({ cap: 1000 });
  for (let repeat = 0; repeat < 2; repeat++) await charge({ ...search, once: 'a' });
  await expect(charge({ ...search, once: 'b' })).rejects.toMatchObject(refused(402, /cap/));
  expect(await charged()).toEqual([{ userId: 'system', count: 1 }]);
});

it('exports a month as CSV that a spreadsheet will not run', async () => {
  await charge(search, '=HYPERLINK("a","b")');
  const lines = (await monthlyStatement(database, new Date().toISOString().slice(0, 7))).split('\r\n');
  expect(lines.find((line) => line.includes(payer.orgId))).toMatch(
    /,"'=HYPERLINK\(""a"",""b""\)","ai_search",1,1,0.001$/,
  );
});

describe('what visitors cause', () => {
  const visit = () =>
    database.transaction((tx) => ledger.charge(tx, { ...payer, userId: 'ann', anonymous: true }, search));

  it.each([false, true])(
    "is on the user's line, and leaves the user's cap alone (the user has spent before: %s)",
    async (hasSpent) => {
      await limit({ userCap: 2000 });
      if (hasSpent) await charge(search, 'ann');
      for (let count = 0; count < 3; count++) await visit();
      await database.transaction((tx) =>
        ledger.hold(tx, { ...payer, userId: 'ann', anonymous: true }, { name: payer.tenant }, search),
      );
      expect(await statusesOf100(() => charge(search, 'ann'))).toMatchObject({ 200: hasSpent ? 1 : 2 });
      await visit();
      expect(await charged()).toEqual([{ userId: 'ann', count: 6 }]);
    },
  );

  it("counts toward the organization's cap", async () => {
    await limit({ cap: 3000, userCap: 1000 });
    expect(await statusesOf100(visit)).toEqual({ 200: 3, 402: 97 });
  });
});
