import { randomUUID } from 'node:crypto';
import { Assets, Erasure } from '#assets';
import { openDatabase, refused } from '../../../../test/support/database.js';
import { bulkDeleteSchema } from './schemas.js';
import { Trash } from './trash.js';

const { service, newCaller, addAsset, jobsOf } = await openDatabase();
const trash = service(Trash);
let caller;
beforeEach(async () => (caller = await newCaller()));

const presenceOf = (...assets) =>
  Promise.all(assets.map(({ tenantId, id }) => service(Assets).presenceOf(tenantId, id)));
function deleteMany(body) {
  const { ids, force, onlyTrashed } = bulkDeleteSchema.parse(body);
  return trash.deleteMany(caller, ids, force, onlyTrashed);
}
const daysAgo = (days) => new Date(Date.now() - days * 864e5);

it("takes many at once, and skips ids that are unknown or another tenant's", async () => {
  const [a, b, foreign] = [await addAsset(caller), await addAsset(caller), await addAsset(await newCaller())];
  const { ids } = bulkDeleteSchema.parse({ ids: [a.id, a.id, b.id, foreign.id, randomUUID(), 'nonsense'] });
  expect(await deleteMany({ ids })).toMatchObject({ deletedCount: 2, trashed: true });
  expect(
    (
      await trash.restoreMany(
        caller,
        ids.filter((id) => id !== a.id),
      )
    ).restoredCount,
  ).toBe(1);
  expect(await presenceOf(a, b)).toEqual(['trashed', 'present']);
  expect(await deleteMany({ ids, force: true })).toMatchObject({ deletedCount: 2, trashed: false, purgeAt: null });
  expect(await presenceOf(a, b, foreign)).toEqual(['deleted', 'deleted', 'present']);
});

it('spares what is not in the trash when it is told to erase only that', async () => {
  const assets = [await addAsset(caller, { trashedAt: new Date() }), await addAsset(caller)];
  await deleteMany({ ids: assets.map(({ id }) => id), force: true, onlyTrashed: true });
  expect(await presenceOf(...assets)).toEqual(['deleted', 'present']);
});

it('is purged after 30 days and no sooner, with jobs for the file, the vectors and the CDN', async () => {
  const kept = await addAsset(caller, { trashedAt: daysAgo(29) });
  const due = await addAsset(caller, { trashedAt: daysAgo(31) });
  await service(Erasure).purgeTrash();
  expect(await presenceOf(kept, due)).toEqual(['trashed', 'deleted']);
  expect(await jobsOf(caller)).toMatchObject([
    { name: 'files.release', payload: { fileIds: [due.fileId] } },
    { name: 'vectors.remove', payload: { assetIds: [due.id] } },
    { name: 'cdn.purge', payload: { tags: [`asset-${due.id}`] } },
  ]);
});

it('does not give back an asset that has expired in it', async () => {
  const { id } = await addAsset(caller, { trashedAt: daysAgo(2), expiresAt: daysAgo(1) });
  await expect(trash.restore(caller, id)).rejects.toMatchObject(refused(404, /not found in the trash/));
});
