import { sql, statementsOf } from '#platform';
import { openDatabase } from '../../../test/support/database.js';
import { tables } from './tables.js';

const { database, newCaller } = await openDatabase();
const schema = await database.rows(sql`
  SELECT relname::text AS name,
    ARRAY(SELECT attname::text FROM pg_attribute WHERE attrelid = pg_class.oid) AS columns,
    ARRAY(SELECT confrelid::regclass::text FROM pg_constraint WHERE conrelid = pg_class.oid AND confdeltype = 'c') AS parents
  FROM pg_class WHERE relnamespace = current_schema()::regnamespace AND relkind = 'r' AND relname <> 'migrations'`);

it('has rules for every table, and for no other', () =>
  expect(Object.keys(tables).sort()).toEqual(schema.map(({ name }) => name).sort()));

it.each(schema)('has rules for $name that its columns and keys bear out', ({ name, columns, parents }) => {
  const { user, tenant } = tables[name];
  expect(parents).toEqual(expect.arrayContaining([user.follows ?? [], tenant.follows ?? []].flat()));
  const namesUser = columns.some((column) => /^(user_ids?|owner_id|payer)$/.test(column));
  expect(namesUser && /belongs to/.test(user.because)).toBe(false);
  expect(columns.includes('tenant_id') && /belongs to/.test(tenant.because)).toBe(false);
});

it('has statements that PostgreSQL takes', async () => {
  const subject = { ...(await newCaller()), userId: 'ann', assetIds: [], faceIds: [], fileKeys: [] };
  const erasing = ['assets', 'user', 'tenant'].flatMap((kind) => statementsOf(tables, (rules) => rules[kind], subject));
  for (const statement of erasing) await database.rows(statement);
  for (const { export: rule } of Object.values(tables))
    if (rule.rows) expect(await database.rows(rule.rows(subject))).toEqual([]);
  expect(await database.rows(sql`SELECT FROM api_key`)).toEqual([]);
});
