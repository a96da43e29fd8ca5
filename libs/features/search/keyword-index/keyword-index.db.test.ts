import { hash } from 'node:crypto';
import { Assets, sortNames } from '#assets';
import { raw, sql, validate } from '#platform';
import { Search, searchBodySchema } from '#search';
import { openDatabase } from '../../../../test/support/database.js';
import { fc } from '../../../../test/support/properties.js';
import { insertAssets } from '../../../../test/support/seed.js';
import { blockSize } from './bitmap.js';
import { tryingIndex } from './lock.js';

const { database, service, newCaller, addAsset } = await openDatabase();
let caller;
beforeEach(async () => (caller = await newCaller()));

const search = (body, { page = 1, limit = 100, as = caller } = {}) =>
  service(Search).find(as, validate(searchBodySchema, { fields: [], ...body }), { page, limit });
const idsOf = ({ results }) => results.map(({ id }) => id);
const update = (id, changes) => database.transaction((tx) => service(Assets).update(tx, caller.tenant, id, changes));
const rowsLeftIn = (table) => database.rows(sql`SELECT * FROM ${raw(table)} WHERE tenant_id = ${caller.tenant}`);

it('follows any changes, and keeps nothing of what is deleted', async () => {
  const words = fc.subarray(['red', 'reds', 'redo', 'green', 'tea']);
  const change = fc.oneof(
    words.map((tags) => ({ tags })),
    words.map((some) => ({ pages: [some.join(' ')] })),
    words.map((some) => ({ ai: { summaryLong: some.join(' ') } })),
    fc.boolean().map((isTrashed) => ({ trashedAt: isTrashed ? new Date() : null })),
    fc.constantFrom('completed', 'rejected').map((status) => ({ status })),
  );
  const steps = fc.array(fc.tuple(fc.nat(2), change, fc.option(fc.constantFrom('re', 'red', 'redo', 'tea'))), {
    size: 'medium',
    maxLength: 20,
  });
  await fc.assert(
    fc.asyncProperty(steps, async (list) => {
      const assets = [await addAsset(caller), await addAsset(caller), await addAsset(caller)];
      for (const [at, changes, query] of list) {
        assets[at] = await update(assets[at].id, changes);
        if (!query) continue;
        const wanted = assets.filter(
          ({ tags, pages, ai, trashedAt, status }) =>
            !trashedAt &&
            status === 'completed' &&
            ['', ...tags, pages, ai.summaryLong].join(' ').includes(` ${query}`),
        );
        const found = await search({ query });
        expect([idsOf(found).sort(), found.pagination.total]).toEqual([
          wanted.map(({ id }) => id).sort(),
          wanted.length,
        ]);
      }
      await database.rows(sql`DELETE FROM asset WHERE tenant_id = ${caller.tenant}`);
      await search({ query: 'red' });
      expect([await rowsLeftIn('search_posting'), await rowsLeftIn('search_document')]).toEqual([[], []]);
    }),
    { numRuns: 12 },
  );
});

it('counts no asset that has expired since it was indexed', async () => {
  const { id } = await addAsset(caller, { expiresAt: new Date(Date.now() + 3_600_000) });
  expect((await search({ query: 'file' })).pagination.total).toBe(1);
  await database.transaction(async (tx) => {
    await tx.rows(sql`UPDATE asset SET expires_at = now() WHERE id = ${id}`);
    await tx.rows(sql`DELETE FROM search_backlog WHERE asset_id = ${id}`);
  });
  expect((await search({ query: 'file' })).pagination.total).toBe(0);
});

it('counts and filters by a value that is too long for a key', async () => {
  const tag = Array.from({ length: 900 }, (_, at) => String.fromCodePoint(0x4e00 + 7 * at)).join('');
  await addAsset(caller, { cameraMake: hash('sha256', tag) });
  await addAsset(caller, { cameraMake: tag, locationString: tag.slice(0, 600) });
  const { facets } = await search({
    query: 'file',
    filters: { place: tag.slice(3, 9) },
    facets: [{ field: 'cameraMake' }],
  });
  expect(facets.cameraMake).toEqual([{ value: tag, count: 1 }]);
});

it('indexes a text of more different words than it holds at once', async () => {
  const words = Array.from({ length: 31_000 }, (_, at) => `w${at}x`);
  await addAsset(caller, { pages: [words.join(' ')] });
  expect((await search({ query: 'w0x w29999x w30999x "w9x w10x"' })).pagination.total).toBe(1);
});

it("answers an end user of their own assets, without waiting for another's to be indexed", async () => {
  const { id } = await addAsset({ ...caller, userId: 'ann' });
  await search({ query: 'file' });
  await addAsset({ ...caller, userId: 'bo' });
  const lock = Promise.withResolvers();
  const answered = Promise.withResolvers();
  const holding = database.transaction(
    async (tx) => (lock.resolve(await tx.value(tryingIndex(caller.tenant))), answered.promise),
  );
  expect(await lock.promise).toBe(true);
  const found = await search({ query: 'file' }, { as: { ...caller, confinedTo: 'ann' } }).finally(answered.resolve);
  await holding;
  expect([idsOf(found), found.pagination.total]).toEqual([[id], 1]);
});

it('gives the pages, totals and facets that SQL gives, where the matches are many and lie in two blocks', async () => {
  await database.rows(
    sql`INSERT INTO search_block VALUES (${caller.tenant}, 0, ${blockSize - 1200}, 'infinity', '-infinity')`,
  );
  await insertAssets(database, caller, 0, 1500);
  const facets = [
    { field: 'labels', size: 5 },
    { field: 'places', size: 7, order: 'key' },
    { field: 'months' },
    { field: 'faces' },
  ];
  const cases = [
    ['beach', { object: 'beach' }, {}],
    ['img', {}, { type: 'image/', not: { tags: 'group-3' } }],
    ['img', {}, { minRating: 3 }],
    ['-beach', { not: { object: 'beach' } }, {}],
  ];
  for (const [query, advancedFilters, filters] of cases) {
    for (const [at, sort] of ['relevance', ...sortNames].entries()) {
      const body = { filters, sort, facets: at === 0 ? facets : [] };
      const paging = { page: 1 + 3 * at, limit: 10 };
      expect(await search({ ...body, query }, paging)).toEqual(await search({ ...body, advancedFilters }, paging));
    }
  }
  await database.rows(
    sql`UPDATE asset SET location_string = 'Aachen' WHERE tenant_id = ${caller.tenant} AND tags @> '{batch-3}'`,
  );
  expect(await search({ query: 'img', facets })).toEqual(await search({ facets }));
});
