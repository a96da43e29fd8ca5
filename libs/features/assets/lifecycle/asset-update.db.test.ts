import { validate } from '#platform';
import { Search, searchBodySchema } from '#search';
import { openDatabase, refused } from '../../../../test/support/database.js';
import { AssetQueryService } from '../listing/asset-query.service.js';
import { AssetUpdateService } from './asset-update.service.js';
import { bulkUpdateSchema, patchSchema } from './schemas.js';

const { service, newCaller, addAsset } = await openDatabase();
const caller = await newCaller();
const read = ({ id }) => service(AssetQueryService).get(caller, id);
const patch = async ({ id }, body) => service(AssetUpdateService).apply(caller, id, validate(patchSchema, body));
async function patchMany(body) {
  const { ids, ...changes } = validate(bulkUpdateSchema, body);
  return service(AssetUpdateService).applyToMany(caller, ids, changes);
}

it('sets the title, merges metadata, and adds and removes tags', async () => {
  const asset = await addAsset(caller, { tags: ['a', 'b'], metadata: { keep: 1, drop: 1, swap: 1 } });
  const body = {
    meta: { title: 'Harbour' },
    metadata: { drop: null, swap: { to: 2 } },
    tags: ['-a', 'c', 'b', '-never'],
    expires_at: '2099-01-01T00:00:00Z',
  };
  expect(await patch(asset, body)).toMatchObject({ id: asset.id });
  const { metadata, ...changed } = await read(asset);
  expect(changed).toMatchObject({ title: 'Harbour', tags: ['b', 'c'], expires_at: '2099-01-01T00:00:00.000Z' });
  expect(metadata).toEqual({ keep: 1, swap: { to: 2 } });
  const found = await service(Search).find(caller, searchBodySchema.parse({ query: 'harbour' }), { page: 1, limit: 9 });
  expect(found.results).toMatchObject([{ id: asset.id }]);
  await patch(asset, { expires_at: null });
  expect(await read(asset)).toMatchObject({ title: 'Harbour', expires_at: null });
  for (const expires_at of ['2099-01-01T00:00:00+02:00', '2001-01-01T00:00:00Z', 'soon'])
    await expect(patch(asset, { expires_at })).rejects.toMatchObject(refused(400, /^expires_at/));
});

it('reaches many assets, or none if one would pass a limit', async () => {
  const assets = [
    await addAsset(caller, { tags: ['old'] }),
    await addAsset(caller, { metadata: { a: 'x'.repeat(40_000) } }),
  ];
  const ids = [...assets.map(({ id }) => id), 'nothing'];
  expect((await patchMany({ ids, tags: ['new', '-old'] })).updatedCount).toBe(2);
  await expect(patchMany({ ids, title: 'x', metadata: { b: 'x'.repeat(40_000) } })).rejects.toMatchObject(
    refused(400, /^metadata/),
  );
  expect(await Promise.all(assets.map(read))).toMatchObject(Array(2).fill({ tags: ['new'], title: null }));
  await expect(patchMany({ ids: Array(1001).fill('a') })).rejects.toMatchObject(refused(400, /^ids/));
});
