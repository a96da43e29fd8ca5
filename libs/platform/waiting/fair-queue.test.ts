import { setImmediate as tick, setTimeout as sleep } from 'node:timers/promises';
import { fc } from '../../../test/support/properties.js';
import { FairQueue } from './fair-queue.js';
import { visitorParty } from './party.js';
import { PartyQuota } from './party-quota.js';
import { requester, shareWork, TurnedAway } from './requester.js';

/** `A1` is member 1 of tenant A. A name that ends in `k` is an API key's. */
const partyOf = (name) => ({ tenant: name[0], member: name, isBounded: !name.endsWith('k') });

function line(options) {
  const queue = new FairQueue({ resource: 'slots', ...options });
  const [begun, turns] = [[], []];
  const ask = (name, { cost = 1, signal = undefined } = {}) =>
    requester.run({ party: partyOf(name), signal }, async () => {
      turns.push(await queue.take(cost));
      begun.push(name);
    });
  const askAll = (names) => Promise.race([Promise.all(names.split(' ').map((name) => ask(name))), tick()]);
  const endOldest = async (count = 1) => {
    for (let ended = 0; ended < count; ended++, await tick()) turns.shift()[Symbol.dispose]();
  };
  return { ask, askAll, endOldest, order: () => begun.join(' ') };
}

it("keeps within its capacity, its spare and each party's limit, and serves everyone in the end", () => {
  const task = fc.tuple(fc.constantFrom('A1', 'A2', 'A3', 'B1', 'C1'), fc.integer({ min: 1, max: 12 }), fc.nat(3));
  return fc.assert(
    fc.asyncProperty(fc.array(task, { maxLength: 30, size: 'max' }), fc.nat(4), async (tasks, spare) => {
      const queue = new FairQueue({ resource: 'bytes', capacity: 10, spare, maxHeld: () => 6 });
      const running = new Set();
      const held = (some) => some.reduce((sum, [, cost]) => sum + Math.min(cost, 10), 0);
      const work = async (one) => {
        const turn = await queue.take(one[1]);
        const own = [...running.add(one)].filter(([name]) => name === one[0]);
        expect(held([...running])).toBeLessThanOrEqual(10 + spare);
        expect(own.length === 1 || held(own) <= 6).toBe(true);
        for (let step = 0; step < one[2]; step++) await tick();
        running.delete(one);
        turn[Symbol.dispose]();
      };
      await Promise.all(tasks.map((one) => requester.run({ party: partyOf(one[0]) }, () => work(one))));
    }),
  );
});

it('takes tenants in turn on one slot, and within a tenant its members', async () => {
  const { askAll, endOldest, order } = line({ capacity: 1 });
  await askAll('A1 A1 A1 A1 A2 A2 B1 B1');
  await endOldest(7);
  expect(order()).toBe('A1 B1 A2 B1 A1 A2 A1 A1');
});

it('gives a lone party all the capacity, and keeps the spare for another member and another tenant', async () => {
  const { askAll, order } = line({ capacity: 3, spare: 2 });
  for (const names of ['A1 A1 A1 A1', 'A2 A2', 'A3', 'B1 B1']) await askAll(names);
  expect(order()).toBe('A1 A1 A1 A2 B1');
});

it('lets no cheap turns starve a costly one', async () => {
  const { ask, askAll, endOldest, order } = line({ capacity: 3 });
  await askAll('A1 A1 A1 A1 A1');
  void ask('B1', { cost: 3 });
  await endOldest(3);
  expect(order()).toBe('A1 A1 A1 B1');
});

it('holds a busy party to its share once another has come', async () => {
  const { askAll, endOldest, order } = line({ capacity: 3, share: { held: 1 } });
  await askAll('A1 A1 A1 A1 A1 A1 A1');
  await sleep(300);
  await endOldest();
  expect(order()).toBe('A1 A1 A1 A1');
  await askAll('B1');
  await endOldest(4);
  expect(order()).toBe('A1 A1 A1 A1 B1 A1');
});

it.each([
  ['A1', 'A1 A1 A1 A1'],
  ['Ak', 'Ak Ak Ak Ak Ak Ak'],
])('with `evenAlone`, holds a busy token to its share, and no key: %s', async (name, expected) => {
  const { askAll, endOldest, order } = line({ capacity: 3, share: { held: 1, evenAlone: true } });
  await askAll(Array(9).fill(name).join(' '));
  await sleep(300);
  await endOldest(3);
  expect(order()).toBe(expected);
});

it('refuses a token past its bound, and neither a key nor another token', async () => {
  const { ask, askAll, endOldest, order } = line({ capacity: 1, maxWaiting: 2 });
  await askAll('A1 A1 A1 Ak Ak Ak A2');
  await expect(ask('A1')).rejects.toMatchObject({ status: 503, retryAfterSeconds: 1 });
  await endOldest(6);
  expect(order().split(' ').sort().join(' ')).toBe('A1 A1 A1 A2 Ak Ak Ak');
});

it('drops what waits for a client that has gone, or for too long', async () => {
  const { ask, askAll, endOldest, order } = line({ capacity: 1, maxWaitSeconds: 0.05 });
  const client = new AbortController();
  await askAll('A1');
  const abandoned = ask('B1', { signal: client.signal });
  client.abort(new Error('gone'));
  await expect(abandoned).rejects.toThrow('gone');
  await expect(ask('B2')).rejects.toThrow('The server is short of slots');
  await endOldest();
  await askAll('C1');
  expect(order()).toBe('A1 C1');
});

it('has a sharer begin the work again when the one that began it is turned away', async () => {
  let underWay;
  const join = (name, work) =>
    requester.run({ party: partyOf(name) }, () =>
      shareWork(() => (underWay ??= work().finally(() => (underWay = undefined)))),
    );
  const refused = join('A1', () => tick().then(() => Promise.reject(new TurnedAway('too many', 503))));
  const sharing = join('B1', async () => 'made');
  await expect(refused).rejects.toThrow('too many');
  expect(await sharing).toBe('made');
});

it("refuses a party at its quota until it gives some back, and counts no key's", () => {
  const quota = new PartyQuota('bytes', 10, 'too much');
  const held = quota.take(partyOf('A1'), 12);
  expect(() => quota.take(partyOf('A1'))).toThrow('too much');
  for (const name of ['A2', 'Ak', 'Ak']) quota.take(partyOf(name), 12);
  held[Symbol.dispose]();
  expect(quota.take(partyOf('A1'))).toBeDefined();
});

it.each([
  ['2001:db8:1:2::1', '2001:DB8:1:2:ffff::9', true],
  ['2001:db8:1:2::1', '2001:db8:1:3::1', false],
  ['::ffff:203.0.113.7', '203.0.113.7', true],
  ['::ffff:203.0.113.7', '::ffff:203.0.113.8', false],
])('%s and %s are one visitor: %s', (first, second, isOne) => {
  expect(visitorParty(first).member === visitorParty(second).member).toBe(isOne);
});
