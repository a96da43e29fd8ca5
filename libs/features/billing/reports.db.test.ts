import { sql } from '#platform';
import { openDatabase } from '../../../test/support/database.js';
import { Reports, usageQuerySchema } from './reports.js';

const { database, service, newCaller } = await openDatabase();
const { tenant } = await newCaller();
await database.rows(sql`
  INSERT INTO usage_entry (tenant_id, user_id, type, quantity, micro_dollars, created_at)
  SELECT ${tenant}, 'user' || hour % 2, 'render', 1, 100, timestamptz '2020-03-01Z' + make_interval(hours => hour) FROM generate_series(0, 119) hour`);
const usage = async (query) =>
  (await service(Reports).usage(tenant, usageQuerySchema.parse(Object.fromEntries(new URLSearchParams(query))))).usage;

it.each([
  ['', [120]],
  ['from=2020-03-01T20:00:00Z&to=2020-03-04T03:00:00Z&interval=day', [4, 24, 24, 3]],
  ['from=2020-03-02T05:00:00Z&to=2020-03-02T08:00:00Z&groupBy=userId', [1, 2]],
  ['from=2020-03-02&to=2020-03-03&groupBy=userId', [24, 24]],
  ['from=2020-03-04T05:00:00Z&to=2020-03-01', []],
])('adds up the usage of "%s" to %j', async (query, counts) =>
  expect((await usage(query)).map(({ count }) => count)).toEqual(counts),
);

it('gives each end user a line', async () =>
  expect(await usage('groupBy=userId')).toMatchObject(
    [0, 1].map((number) => ({
      type: 'render',
      userId: `user${number}`,
      totalQuantity: 60,
      count: 60,
      cost: '$0.0060',
    })),
  ));
