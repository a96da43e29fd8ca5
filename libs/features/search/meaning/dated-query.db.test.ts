import { toSql } from '#assets';
import { sql } from '#platform';
import { openDatabase } from '../../../../test/support/database.js';
import { ScopedIndexes } from '../keyword-index/scoped-index.js';
import { scopeOf } from '../scope.js';
import { parseQuery } from '../text/query.js';
import { periodFilter, withoutDate } from './dated-query.js';

const { database, service, newCaller, addAsset } = await openDatabase();
const caller = await newCaller();
const january = new Date('2022-01-03T12:00Z');
for (const asset of [
  { originalName: 'August 2022.mp4', mimeType: 'video/mp4', captureDate: january },
  { originalName: 'sign', captureDate: january, pages: ['Opening in August 2022'] },
  { originalName: 'taken', captureDate: new Date('2022-08-15T12:00Z') },
  { originalName: 'report', mimeType: 'application/pdf', captureDate: january, pages: ['Until August 31, 2022'] },
  { originalName: 'budget 2022', mimeType: 'application/pdf' },
])
  await addAsset(caller, asset);

it.each([
  ['beach in August 2022', ['report', 'taken']],
  ['revenue in 2022', ['August 2022.mp4', 'budget 2022', 'report', 'sign', 'taken']],
  ['revenue in 2021', []],
  ['photos from August 2022', ['taken']],
])('keeps "%s" to what was captured then, or speaks of then', async (query, names) => {
  const index = await service(ScopedIndexes).open(scopeOf(caller, {}));
  const where = toSql(await periodFilter(index, withoutDate(parseQuery(query), 'utc')), caller.tenant);
  expect((await database.column(sql`SELECT original_name FROM asset WHERE ${where}`)).sort()).toEqual(names);
});

it('takes a quoted date for words', () =>
  expect(withoutDate(parseQuery('"last week" tonight'), 'utc')).toBeUndefined());
