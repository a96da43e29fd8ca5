import { Assets } from '#assets';
import { parseCapture } from '#exif/types';
import { sql, validate } from '#platform';
import { Search, searchBodySchema } from '#search';
import { openDatabase, refused } from '../../../test/support/database.js';
import { countShown, expectExactly, insertLibrary, narrowing } from '../../../test/support/filters.js';
import { fc } from '../../../test/support/properties.js';
import { insertAssets } from '../../../test/support/seed.js';

const { database, service, newCaller, addAsset } = await openDatabase();
let caller;
beforeEach(async () => (caller = await newCaller()));

const search = async (body, limit = 100) =>
  service(Search).find(caller, validate(searchBodySchema, body), { page: 1, limit });
const find = async (query, more = {}) => (await search({ query, ...more })).results.map((hit) => hit.originalName);

describe('filters', () => {
  describe('in a library of awkward assets', () => {
    let owner;
    beforeAll(async () => insertLibrary(database, (owner = await newCaller()).tenant));
    beforeEach(() => (caller = owner));

    it('give hits and facets as a plain predicate does', () =>
      fc.assert(
        fc.asyncProperty(narrowing, async ({ filters, among, wanted }) =>
          expectExactly(await search({ query: 'thing', filters, ...among, facets: [{ field: 'tags' }] }), wanted),
        ),
        { numRuns: 120 },
      ));

    it('read a date in the time zone', async () => {
      const { pagination } = await search({ timezone: 'Asia/Tokyo', filters: { addedBefore: '2020-01-02' } });
      expect(pagination.total).toBe(countShown(({ added }) => added === '2020-01-01'));
    });
  });

  describe('of capture', () => {
    const times = {
      tokyo: '2024-03-01T07:00:00+09:00',
      unzoned: '2024-03-01T00:30:00',
      instant: '2024-03-01T02:00:00Z',
    };
    beforeEach(async () => {
      for (const [originalName, time] of Object.entries(times))
        await addAsset(caller, { originalName, ...parseCapture(time) });
    });

    it.each([
      ['UTC', { capturedAfter: '2024-03-01', capturedBefore: '2024-03-01' }, ['instant', 'tokyo', 'unzoned']],
      ['America/Lima', { capturedAfter: '2024-03' }, ['tokyo', 'unzoned']],
      ['America/Lima', { capturedBefore: '2024-02-29' }, ['instant']],
      ['Asia/Tokyo', { capturedBefore: '2024-03-01T00:30:00' }, ['unzoned']],
      ['America/Lima', { capturedAfter: '2024-02-29T16:00', capturedBefore: '2024-02-29T18:00' }, ['tokyo']],
      ['Asia/Tokyo', { capturedBefore: '2024-03-01T00:00Z' }, ['tokyo']],
    ])("in %s take a day by the camera's clock: %j", async (timezone, filters, names) =>
      expect((await find('', { timezone, filters })).sort()).toEqual(names),
    );

    it.each([
      [undefined, { '2024-03': 3 }],
      ['America/Lima', { '2024-02': 1, '2024-03': 2 }],
      ['UTC-3', { '2024-02': 1, '2024-03': 2 }],
    ])('agree with the months in %s', async (timezone, months) => {
      const { facets } = await search({ timezone, facets: [{ field: 'months' }] });
      expect(Object.fromEntries(facets.months.map(({ value, count }) => [value, count]))).toEqual(months);
    });
  });

  it('keep to tags, users, albums, cameras and positions', async () => {
    await addAsset(caller, {
      originalName: 'a',
      userId: 'ann',
      tags: ['x', 'y'],
      metadata: { albumId: 7 },
      cameraMake: 'NIKON CORPORATION',
      cameraModel: 'NIKON D750',
      location: { lat: 48.8584, lon: 2.2945 },
    });
    await addAsset(caller, {
      originalName: 'b',
      tags: ['x'],
      cameraMake: 'Apple',
      cameraModel: 'iPhone 13',
      location: { lat: -17, lon: 179.9 },
    });
    await addAsset(caller, { originalName: 'c' });
    for (const [filters, names] of [
      [{ tags: ['x'] }, 'ab'],
      [{ tags: ['x', 'y'] }, 'a'],
      [{ tags: 'y' }, 'a'],
      [{ userId: 'ann' }, 'a'],
      [{ albumId: '7' }, 'a'],
      [{ cameraMake: 'nikon' }, 'a'],
      [{ cameraMake: 'nik' }, ''],
      [{ cameraModel: 'D750' }, 'a'],
      [{ cameraModel: 'apple iphone 13' }, 'b'],
      [{ cameraModel: 'iPhone 1' }, ''],
      [{ cameraModel: '13' }, ''],
      // The Louvre is 3.2 km from the Eiffel Tower.
      [{ near: { lat: 48.8606, lon: 2.3376, km: 3.3 } }, 'a'],
      [{ near: { lat: 48.8606, lon: 2.3376, km: 3 } }, ''],
      [{ near: { lat: -17, lon: -179.9, km: 25 } }, 'b'],
      [{ near: { lat: 0, lon: 0, km: 30_000 } }, 'ab'],
      [{ within: { north: 50, south: 40, west: 0, east: 10 } }, 'a'],
      [{ within: { north: 90, south: -90, west: 170, east: -170 } }, 'b'],
      [{ anyOf: [{ userId: 'ann' }, { cameraMake: 'Apple' }] }, 'ab'],
    ])
      expect([filters, (await find('', { filters })).sort().join('')]).toEqual([filters, names]);
  });

  it.each([
    [{ minRating: 6 }, /^filters.minRating/],
    [{ capturedAfter: 'soon' }, /^filters.capturedAfter/],
    [{ timezone: 'Mars/Base' }, /^filters.timezone/],
    [{ style: 'oil' }, /^filters.style/],
    [{ type: Array(51).fill('a') }, /^filters.type/],
    [{ anyOf: [{ face: 1 }] }, /^filters.anyOf/],
    [{ width: { min: 2, max: 1 } }, /^filters.width: min must not be more than max/],
    [{ personId: ['anna'] }, /^filters.personId/],
    [{ color: 'bleu' }, /^filters.color: must be a CSS colour/],
    [{ near: { lat: 91, lon: 0, km: 1 } }, /^filters.near.lat/],
    [{ within: { north: 1, south: 2, east: 0, west: 0 } }, /north must not be less than south/],
  ])('name what is wrong with %j', (filters, message) =>
    expect(search({ filters })).rejects.toMatchObject(refused(400, message)),
  );
});

describe('a keyword search', () => {
  beforeEach(async () => {
    await addAsset(caller, { originalName: 'Crème brûlée.txt', tags: ['dessert', 'Paris'] });
    await addAsset(caller, { originalName: 'cat.txt' });
    await addAsset(caller, { originalName: 'catalogue 100%.txt' });
  });

  it.each([
    ['CREME paris', ['Crème brûlée.txt']],
    ['cat', ['cat.txt', 'catalogue 100%.txt']],
    ['%', ['catalogue 100%.txt']],
    ['％', ['catalogue 100%.txt']],
    ['c_t', []],
    ["'; DROP TABLE asset; -- \\", []],
    ['', ['catalogue 100%.txt', 'cat.txt', 'Crème brûlée.txt']],
  ])('for "%s"', async (query, names) => {
    expect(await find(query)).toEqual(names);
  });

  it('gives only the total at limit=0, for nothing', async () => {
    expect(await search({ query: 'cat' }, 0)).toEqual({ results: [], pagination: { page: 1, limit: 0, total: 2 } });
    expect(await database.rows(sql`SELECT FROM usage_entry WHERE tenant_id = ${caller.tenant}`)).toEqual([]);
  });

  it('follows a summary as it changes', async () => {
    const { id } = await addAsset(caller, { ai: { summaryLong: 'A café by the quay' } });
    expect(await find('CAFE')).toEqual(['file']);
    await database.transaction((tx) =>
      service(Assets).update(tx, caller.tenant, id, { ai: { summaryLong: 'A ferry' } }),
    );
    expect([await find('cafe'), await find('ferry')]).toEqual([[], ['file']]);
  });
});

it('gives only the fields that are named', async () => {
  const { id } = await addAsset(caller);
  expect((await search({ assetIds: [id], fields: ['url', 'score'] })).results).toEqual([
    { id, url: `http://127.0.0.1:8081/render/${id}`, score: 1 },
  ]);
});

it('ranks only the newest matches when asked to, and says so', async () => {
  await insertAssets(database, caller, 0, 400);
  const idsOf = (hits) => hits.map(({ id }) => id);
  for (const [query, maxMatches] of [
    ['beach', 20],
    ['harbour', 1],
  ] as const) {
    const [all, newest] = [
      await search({ query, sort: 'added-desc' }),
      await search({ query, sort: 'added-desc', maxMatches }),
    ];
    expect(idsOf(newest.results)).toEqual(idsOf(all.results.slice(0, maxMatches)));
    expect(newest.pagination).toMatchObject({ total: maxMatches, totalIsCapped: true });
  }
  expect((await search({ query: 'harbour', maxMatches: 2 })).pagination).toEqual({ page: 1, limit: 100, total: 2 });
});
