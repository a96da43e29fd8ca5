import { sql } from '#platform';
import { openDatabase, refused } from '../../../../test/support/database.js';
import { fc } from '../../../../test/support/properties.js';
import { Trash } from '../lifecycle/trash.js';
import { AssetQueryService } from '../listing/asset-query.service.js';
import { listQuerySchema } from '../listing/list-query.js';
import { decodePath, encodePath, pathSchema } from './path.js';
import { foldersQuerySchema, Paths } from './paths.js';

const { database, service, newCaller, addAsset } = await openDatabase();

it.each(['', '/a', 'a/', 'a//b', 'a/../b', './a', 'a\\b', 'a\nb', 'é'.repeat(513)])('refuses the path %j', (path) =>
  expect(pathSchema.safeParse(path).success).toBe(false),
);

it('reads every path back from its URL', () =>
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme' }), (text) => {
      const { data: path } = pathSchema.safeParse(text);
      fc.pre(path !== undefined);
      expect(decodePath(new URL(`https://example.com/${encodePath(path)}`).pathname.slice(1))).toBe(path);
    }),
  ));

describe('folders', () => {
  let caller;
  beforeAll(async () => {
    caller = await newCaller();
    for (const path of [null, 'top', 'a/1', 'a/b/1', 'a/b/c/1', 'a-b/1', 'a0/1', 'a_/1', '\u{1f600}/é/1'])
      await addAsset(caller, { path });
    await addAsset(caller, { path: 'trashed/1', trashedAt: new Date() });
    await addAsset(await newCaller(), { path: 'others/1' });
  });
  const folders = (query) => service(Paths).folders(caller, foldersQuerySchema.parse(query));
  const counts = async (parent) => Object.fromEntries((await folders({ parent })).folders.map(Object.values));
  const listed = async (query) =>
    (await service(AssetQueryService).list(caller, listQuerySchema.parse(query))).data.map(({ path }) => path).sort();

  it('are the parts before a slash, each with all that is under it', async () => {
    expect(await counts('')).toEqual({ a: 3, 'a-b': 1, a0: 1, a_: 1, '\u{1f600}': 1 });
    expect([await counts('/a/'), await counts('\u{1f600}'), await counts('%')]).toEqual([
      { 'a/b': 2 },
      { '\u{1f600}/é': 1 },
      {},
    ]);
  });

  it('come in pages', async () => {
    const { nextCursor: cursor } = await folders({ limit: 3 });
    expect(await folders({ limit: 3, cursor })).toMatchObject({ folders: [{ path: 'a_' }, {}], nextCursor: null });
  });

  it('narrow a list, with or without the folders in them', async () => {
    expect(await listed({ folder: 'a' })).toEqual(['a/1', 'a/b/1', 'a/b/c/1']);
    expect([await listed({ folder: 'a', recursive: 'false' }), await listed({ recursive: 'false' })]).toEqual([
      ['a/1'],
      ['top'],
    ]);
  });
});

it('frees a path in the trash, and restores only an asset whose path is still free', async () => {
  const caller = await newCaller();
  const trash = service(Trash);
  const ids = [];
  for (let count = 0; count < 2; count++) {
    ids.push((await addAsset(caller, { path: 'a' })).id);
    await trash.delete(caller, ids.at(-1), false);
  }
  expect(await trash.restoreMany(caller, ids)).toMatchObject({
    restoredCount: 1,
    message: expect.stringContaining('1 asset stayed'),
  });
  expect(await service(Paths).holderOf(caller.tenant, 'a')).toMatchObject({ id: ids[1] });
  await expect(trash.restore(caller, ids[0])).rejects.toMatchObject(refused(409, /path a is in use/));

  await database.rows(sql`UPDATE asset SET expires_at = now() WHERE id = ${ids[1]}`);
  expect(await trash.restore(caller, ids[0])).toMatchObject({ message: 'Asset restored' });
});
