import { validate } from '#platform';
import { openDatabase, refused } from '../../../../test/support/database.js';
import { fc } from '../../../../test/support/properties.js';
import { insertAssets } from '../../../../test/support/seed.js';
import { AssetUpdateService } from '../lifecycle/asset-update.service.js';
import { Trash } from '../lifecycle/trash.js';
import { AssetQueryService } from './asset-query.service.js';
import { listQuerySchema } from './list-query.js';

const { database, service, newCaller, addAsset } = await openDatabase();
const list = async (query, caller) =>
  service(AssetQueryService).list(caller, validate(listQuerySchema, Object.fromEntries(new URLSearchParams(query))));
const idsOf = (assets) => assets.map(({ id }) => id);

describe('a listing', () => {
  let caller;
  beforeAll(async () => {
    caller = await newCaller();
    await addAsset(caller, {
      originalName: 'Été.jpg',
      tags: ['sun'],
      metadata: { albumId: 'x', rating: 5, by: { name: 'Ann' }, 'a.b': 'dotted' },
    });
    await addAsset(caller, {
      originalName: 'a_100%.txt',
      mimeType: 'text/plain',
      tags: ['Sun'],
      metadata: { rating: '5', seen: true, people: ['Ann', 'Bob'] },
    });
    await addAsset(caller, {
      originalName: 'zoo.jpg',
      tags: ['sunny'],
      metadata: { rating: 4 },
      captureDate: '2001-01-01',
      keyId: null,
    });
  });

  it.each([
    ['', 'zaÉ'],
    ['sort=added-asc', 'Éaz'],
    ['sort=created-asc', 'zÉa'],
    ['sort=created-desc', 'aÉz'],
    ['sort=name-asc', 'aÉz'],
    ['sort=name-desc', 'zÉa'],
    ['tag=sun', 'É'],
    ['type=image/', 'zÉ'],
    ['type=%25', ''],
    ['search=ETE', 'É'],
    ['search=%25', 'a'],
    ['search=sun', ''],
    ['albumId=x', 'É'],
    ['status=failed', ''],
    ['ingestKeyId=none', 'z'],
    ['ingestKeyId=KEY', 'aÉ'],
    ['metadataField=rating&metadataValue=5', 'aÉ'],
    ['metadataField=seen&metadataValue=true', 'a'],
    ['metadata={"by.name":"Ann","a.b":"dotted"}', 'É'],
    ['metadata={"rating":[4,"3"]}', 'z'],
    ['metadata={"people":"Bob"}', 'a'],
    ['metadata={"rating":5,"albumId":"y"}', ''],
    ['anyOf=[{"metadata":{"rating":4}},{"metadata":{"seen":true}}]', 'za'],
    ['anyOf=[{"metadata":{"rating":4}},{"metadata":{"seen":true}}]&type=text', 'a'],
  ])('with "%s" is %s', async (query, initials) => {
    const { data, pagination } = await list(query.replace('KEY', caller.keyId), caller);
    expect([data.map(({ originalName }) => originalName[0]).join(''), pagination.total]).toEqual([
      initials,
      initials.length,
    ]);
  });

  it.each([
    'metadata={a',
    'anyOf=[',
    'anyOf={}',
    `anyOf=[${Array(11).fill('{"metadata":{}}')}]`,
    'metadata={"a":{"b":1}}',
    'metadataField=a',
    'tag=%00',
    'ingestKeyId=7',
    'sort=size',
  ])('with "%s" is refused by name', (query) =>
    expect(list(query, caller)).rejects.toMatchObject(refused(400, new RegExp(`^${query.split('=')[0]}`))),
  );

  it('finds an asset by any tag and metadata that it can have, and by no other', async () => {
    const own = await newCaller();
    const { id } = await addAsset(own);
    const text = fc.string({ minLength: 1, unit: fc.constantFrom(...'\'"\\%_{},.$aé東😀1') });
    await fc.assert(
      fc.asyncProperty(text, text, async (key, value) => {
        await service(AssetUpdateService).apply(own, id, { tags: [value], metadata: { [key]: value } });
        const total = async (query) => (await list(query, own)).pagination.total;
        expect([
          await total({ tag: value, metadata: JSON.stringify({ [key]: value }) }),
          await total({ metadataField: key, metadataValue: `${value}!` }),
        ]).toEqual([1, 0]);
      }),
      { numRuns: 60 },
    );
  });
});

describe('a cursor', () => {
  let caller;
  beforeAll(async () => insertAssets(database, (caller = await newCaller()), 0, 400));

  it.each(['added-desc', 'created-asc', 'name-desc', 'title-asc'])('goes through %s as the pages do', async (sort) => {
    const pages = await Promise.all(
      [1, 2, 3, 4].map((page) => list({ sort, limit: 100, page, fields: 'title' }, caller)),
    );
    const all = [];
    for (let cursor = ''; cursor !== null;) {
      const { data, pagination } = await list({ sort, limit: 67, cursor, fields: 'url' }, caller);
      all.push(...data);
      cursor = pagination.nextCursor;
    }
    expect(idsOf(all)).toEqual(idsOf(pages.flatMap(({ data }) => data)));
    expect([all.length, pages[3].pagination.nextCursor]).toEqual([pages[0].pagination.total, null]);
  });

  it('neither repeats nor skips an asset when others come and go', async () => {
    const other = await newCaller();
    await insertAssets(database, other, 10, 14);
    const { data: all } = await list('', other);
    const first = await list('limit=2', other);
    await service(Trash).delete(other, first.data[1].id, true);
    await insertAssets(database, other, 14, 17);
    const rest = await list(`limit=2&cursor=${first.pagination.nextCursor}`, other);
    expect([idsOf(rest.data), rest.pagination.nextCursor]).toEqual([idsOf(all.slice(2)), null]);
  });

  it('is refused for another order, or if it is made up', async () => {
    const { nextCursor } = (await list('limit=1', caller)).pagination;
    await expect(list(`sort=name-asc&cursor=${nextCursor}`, caller)).rejects.toMatchObject(
      refused(400, /sort=added-desc/),
    );
    await expect(list('cursor=abc', caller)).rejects.toMatchObject(refused(400, /nextCursor/));
  });
});

it('gives only the fields that are named, with the values that they have in a whole record', async () => {
  const caller = await newCaller();
  await insertAssets(database, caller, 10, 11);
  const { data } = await list('', caller);
  const whole = await service(AssetQueryService).get(caller, data[0].id);
  expect(data).toEqual([whole]);
  for (const field of Object.keys(whole))
    expect((await list(`fields=${field}`, caller)).data).toEqual([{ id: whole.id, [field]: whole[field] }]);
  await expect(list('fields=url,colour', caller)).rejects.toMatchObject(refused(400, /fields/));
});
