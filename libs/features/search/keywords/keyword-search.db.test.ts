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
  ['-dog -apple', '5678'],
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
