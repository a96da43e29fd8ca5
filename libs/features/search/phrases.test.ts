import { fc } from '../../../test/support/properties.js';
import { colourCellsNear } from './colours.js';
import { componentsOf } from './duplicates/groups.js';
import { fuse } from './meaning/fusion.js';
import { phraseWords, termsIn, withoutTerms } from './meaning/phrase-terms.js';
import { inTurn } from './ranking.js';

const kinds = { anna: 'person', 'anna berg': 'person', zoe: 'person', 'new york': 'place', york: 'tag', the: 'tag' };
const known = (name) => new Map(Object.entries(kinds)).get(name.toLowerCase());

it.each([
  ['Anna at the beach', ['Anna'], 'at the beach'],
  ["anna berg's dog in New York?", ['anna berg', 'New York'], 'dog'],
  ['photos of Anna Berg and zoe', ['Anna Berg', 'zoe'], ''],
  ['invoice 2024-117 for 30 chairs', ['2024-117'], 'invoice for 30 chairs'],
])('finds the terms of "%s"', (phrase, names, rest) => {
  const words = phraseWords(phrase);
  const terms = termsIn(words, known);
  expect([terms.map(({ text }) => text), withoutTerms(words, terms)]).toEqual([names, rest]);
});

it('gives no word to two terms', () => {
  fc.assert(
    fc.property(fc.array(fc.oneof(fc.constantFrom('anna', 'Berg', 'new', 'york'), fc.string())), (parts) => {
      const taken = termsIn(phraseWords(parts.join(' ')), known).flatMap(({ from, to }) =>
        Array.from({ length: to - from }, (_, at) => from + at),
      );
      expect(new Set(taken).size).toBe(taken.length);
    }),
  );
});

it('ranks more terms above fewer, whatever the meaning, within 0 and 1', () => {
  const score = fc.double({ min: 0.601, max: 1, noNaN: true });
  fc.assert(
    fc.property(score, score, score, (none, one, both) => {
      const withTerms = [
        { count: 1, scores: new Map([['one', one]]) },
        { count: 2, scores: new Map([['both', both]]) },
      ];
      const scores = fuse({
        meaning: new Map([['none', none]]),
        keywords: ['none'],
        exact: [],
        termCount: 2,
        withTerms,
      });
      const ranked = [0.6, ...['none', 'one', 'both'].map((id) => scores.get(id)), 1];
      expect(ranked).toEqual(ranked.toSorted((a, b) => a - b));
    }),
  );
});

it('takes a colour to be near itself', () => {
  fc.assert(
    fc.property(fc.integer({ min: 0, max: 4095 }), (cell) => {
      expect(colourCellsNear(`#${cell.toString(16).padStart(3, '0')}`)).toContain(cell);
    }),
  );
});

it('puts two copies in one group just when a chain of pairs joins them', () => {
  const node = fc.integer({ min: 0, max: 9 });
  fc.assert(
    fc.property(fc.array(fc.tuple(node, node)), (numbers) => {
      const pairs = [...numbers.map(([a, b]) => [`a${a}`, `a${b}`]), ...numbers.map(([a, b]) => [`b${a}`, `b${b}`])];
      const roots = componentsOf(pairs);
      for (const [one, other] of pairs) expect([roots.get(one), roots.get(one)[0]]).toEqual([roots.get(other), one[0]]);
    }),
  );
});

it("gives the moment at which a word is spoken before a key frame's, and no place twice", async () => {
  const source = (moments) => () => Promise.resolve(new Map([['a', moments]]));
  const spoken = { start: 13, end: 15, score: 1 };
  const frames = [
    { start: 0, end: 10, score: 0.9 },
    { start: 10, end: 20, score: 0.7 },
  ];
  expect(await inTurn(source([spoken]), source(frames))([])).toEqual(new Map([['a', [spoken, frames[0]]]]));
});
