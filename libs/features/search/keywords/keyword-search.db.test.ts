import { validate } from '#platform';
import { Search, searchBodySchema } from '#search';
import { openDatabase } from '../../../../test/support/database.js';

const { service, newCaller, addAsset } = await openDatabase();
const caller = await newCaller();
const find = async (query) => {
  const { results } = await service(Search).find(caller, validate(searchBodySchema, { query }), {
    page: 1,
    limit: 100,
  });
  return results.map((hit) => hit.originalName);
};

const texts = {
  1: 'A dog and a woman share one battery.',
  2: 'The dog sleeps under a mango tree.',
  3: 'A cat; an apple. The strike is over.',
  4: 'The apple strike began at the cathedral.',
  5: '新しいiPadで圖書館の写真を撮った。',
  6: 'يك كيك براي علي',
  7: 'Our WiFi and the co\u00adoperative’s e-book, INV-2024-17.',
  9: 'A GPU, an image, a horse and a T-shirt.',
  0: 'A house.',
  8: `Two boxes of C# manuals 🎉 ${'f00d'.repeat(16)}`,
};
for (const [originalName, text] of Object.entries(texts)) await addAsset(caller, { originalName, pages: [text] });

it.each([
  ['dog -woman', '2'],
  ['dog -women', '2'],
  ['dog -man', '12'],
  ['dog OR cat', '1234'],
  ['woman OR cat dog', '1'],
  ['"apple strike"', '4'],
  ['"apple stri"', ''],
  ['apple -"apple strike"', '3'],
  ['-dog -apple', '056789'],
  ['"cat"', '3'],
  ['ipad', '5'],
  ['图书馆', '5'],
  ['図', ''],
  ['館', '5'],
  ['书馆写', ''],
  ['کیک', '6'],
  ['wi-fi', '7'],
  ['ebook', '7'],
  ['book', '7'],
  ['"cooperatives ebook"', '7'],
  ['inv-2024-17', '7'],
  ['inv-2024-18', ''],
  ['batteries', '1'],
  ['box', '8'],
  ['dogs', '12'],
  ['c#', '8'],
  ['c++', ''],
  ['🎉', '8'],
  ['f00d'.repeat(16), '8'],
  [`${'f00d'.repeat(15)}beef`, ''],
  ['cathedarl apple', '4'],
  ['"cathedarl"', ''],
  ['gpus', '9'],
  ['t-shirts', '9'],
  ["I'm", ''],
  ['horse -shirt', ''],
  ['slepps -mango', ''],
])('%s finds "%s"', async (query, names) => expect((await find(query)).sort().join('')).toBe(names));

it('ranks by where and how a word is found', async () => {
  const assets = [
    { originalName: 'tag', tags: ['Pony'] },
    { originalName: 'plural', title: 'Ponies' },
    { originalName: 'caption', captions: 'A pony' },
    { originalName: 'label', ai: { labels: [{ name: 'pony' }] } },
    { originalName: 'mypony' },
    { originalName: 'text', pages: ['The pony'] },
    { originalName: 'start', pages: ['A ponytail'] },
  ];
  for (const asset of assets) await addAsset(caller, asset);
  expect(await find('pony')).toEqual(assets.map(({ originalName }) => originalName));
});

it('finds no phrase across two tags', async () => {
  await addAsset(caller, { originalName: 'apart', tags: ['green', 'door'] });
  await addAsset(caller, { originalName: 'together', tags: ['green door'] });
  expect(await find('"green door"')).toEqual(['together']);
});

it("scores the moment of a mistyped word without regard to other assets' words", async () => {
  for (const word of ['kowalska', 'kowalski'])
    await addAsset({ ...caller, userId: word }, { pageCount: 1, pages: [word] });
  const body = validate(searchBodySchema, { query: 'kowalsky' });
  const { results } = await service(Search).find({ ...caller, confinedTo: 'kowalska' }, body, { page: 1, limit: 9 });
  expect(results).toMatchObject([{ moments: [{ text: 'kowalska', score: 1 }] }]);
});
