import { sql } from '#platform';
import { openDatabase, refused } from '../../../test/support/database.js';
import { IdempotentAnswers, keyed } from './idempotency.js';

const { database, service, newCaller } = await openDatabase();
const answers = service(IdempotentAnswers);
let caller, runs;
beforeEach(async () => ([caller, runs] = [await newCaller(), 0]));

const send = (request = 'a', by = caller, work = async () => ++runs) =>
  database.transaction((tx) => answers.once(tx, keyed(by, 'the-key', request), work));

it('does the work once, however many repeats arrive together', async () =>
  expect([await Promise.all(Array.from({ length: 6 }, () => send())), runs]).toEqual([Array(6).fill(1), 1]));

it('refuses the key for another request, and keeps it apart for each end user and tenant', async () => {
  await send();
  await expect(send('b')).rejects.toMatchObject(refused(422, /another request/));
  expect([await send('a', { ...caller, userId: 'ann' }), await send('b', await newCaller())]).toEqual([2, 3]);
});

it('leaves the key unused by a request that is refused, and frees it after a day', async () => {
  await expect(send('b', caller, () => Promise.reject(new Error('refused')))).rejects.toThrow('refused');
  expect(await send()).toBe(1);
  await database.rows(sql`UPDATE idempotent_answer SET created_at = now() - interval '25 hours'`);
  expect([await send('b'), await send('b')]).toEqual([2, 2]);
  await answers.prune();
  expect(await database.rows(sql`SELECT FROM idempotent_answer`)).toHaveLength(1);
});
