import { fc } from '../../../../test/support/properties.js';
import { parseQuery } from '../text/query.js';
import { momentsWith } from './snippets.js';

const momentsOf = async (query, asset) =>
  (await momentsWith(parseQuery(query).clauses)([{ id: 'a', ...asset }])).get('a');

it('quotes the word, however much folding changes the length of what is before it', () =>
  fc.assert(
    fc.asyncProperty(
      fc.constantFrom('서울의 날씨가 좋다. ', '서울 '.normalize('NFD'), 'ﷺ ', 'Straße...   ', 'كِتَابٌ ', '東京a'),
      fc.nat(6000),
      async (filler, count) => {
        const page = `${filler.repeat(count)} 도서관에서 ${filler.repeat(50)}`;
        expect(await momentsOf('도서관', { pageCount: 2, pages: [filler, page] })).toEqual([
          { page: 2, score: 1, text: expect.stringContaining('도서관에서') },
        ]);
      },
    ),
    { numRuns: 30 },
  ));

it('gives the line in which a phrase begins, and no line that has only a part of a word', async () => {
  const lines = ['A strike at the apple farm.', 'Workers began the Apple', 'strike today.', 'A pineapple strike.'];
  const transcript = lines.map((text, at) => ({ start: at, end: at + 1, text }));
  expect(await momentsOf('"apple strike"', { transcript })).toEqual([{ ...transcript[1], score: 1 }]);
});
