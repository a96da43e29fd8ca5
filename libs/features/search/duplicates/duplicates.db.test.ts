import { openDatabase } from '../../../../test/support/database.js';
import { DuplicateRepository } from './duplicate.repository.js';
import { Duplicates } from './duplicates.js';

const { service, newCaller, addAsset } = await openDatabase();

it('joins pairs into groups of what the caller may see, the largest group and the best picture first', async () => {
  const caller = await newCaller();
  const add = async (originalName, width, more) =>
    (await addAsset(caller, { originalName, width, height: 10, ...more })).id;
  const chain = [
    await add('small', 10, { userId: 'ann' }),
    await add('trashed', 90, { trashedAt: new Date() }),
    await add('heavy', 20, { size: 2 }),
    await add('light', 20, { size: 1, userId: 'ann' }),
  ];
  const pair = [await add('one', 10), await add('other', 20)];
  await service(DuplicateRepository).record(
    caller.tenant,
    [],
    [pair, ...chain.slice(1).map((id, at) => [chain[at], id])],
  );

  const groupsOf = async (viewer) =>
    (await service(Duplicates).list(viewer, { page: 1, limit: 10 })).groups.map(({ assets }) =>
      assets.map((asset) => asset.originalName),
    );
  expect(await groupsOf(caller)).toEqual([
    ['heavy', 'light', 'small'],
    ['other', 'one'],
  ]);
  expect(await groupsOf({ ...caller, confinedTo: 'ann' })).toEqual([['light', 'small']]);
  expect(await groupsOf(await newCaller())).toEqual([]);
});
