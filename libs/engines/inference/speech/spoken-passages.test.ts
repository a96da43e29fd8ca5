import { fc } from '../../../../test/support/properties.js';
import { spokenPassagesOf } from './spoken-passages.js';

/** Texts at ten letters a second. A number is a pause. */
function spoken(...parts) {
  let time = 0;
  return parts.flatMap((part) => {
    const start = time;
    time += typeof part === 'number' ? part : part.length / 10;
    return typeof part === 'number' ? [] : { start, end: time, text: part };
  });
}
const textsOf = (...parts) => spokenPassagesOf(spoken(...parts), 100).map(({ text }) => text);

const strike = 'Bus drivers walked out this morning.';
const storm = 'A storm brought down trees along the coast.';

it('starts a passage where its sentence starts, even within a line', () => {
  expect(spokenPassagesOf(spoken(`${strike} A storm brought`, 'down trees along the coast.'), 100)).toEqual([
    { start: 0, end: 3.7, text: strike },
    { start: 3.7, end: 7.9, text: storm },
  ]);
});

it('keeps a few words with the story on their side of a pause', () => {
  expect(textsOf(strike, 'Talks go on.', 1, 'Now the weather.', storm)).toEqual([
    `${strike} Talks go on.`,
    `Now the weather. ${storm}`,
  ]);
});

it('cuts speech that has no punctuation at its pauses, but not at a hesitation', () => {
  expect(textsOf('the bus drivers', 1, 'walked out this morning', 1, 'a storm brought down trees')).toEqual([
    'the bus drivers walked out this morning',
    'a storm brought down trees',
  ]);
});

it('makes no passage of a remark that stands alone, unless nothing else is said', () => {
  expect(textsOf('Hello.', 5, strike, 1, 'Yes.')).toEqual([`${strike} Yes.`]);
  expect(textsOf('Happy birthday!')).toEqual(['Happy birthday!']);
});

it('cuts Chinese at its own full stop', () => {
  const sentences = ['首都的公交车司机今天早上开始罢工。', '昨夜的暴风雨刮倒了沿海的许多树木。'];
  expect(textsOf(sentences.join(''))).toEqual(sentences);
});

it('has every word once, in passages that are in order and within the limit', () => {
  const parts = fc.array(
    fc.constantFrom(strike, `${storm} And`, 'so the talks go on and', 'The talks go on today.', 0.3, 1, 5),
    { maxLength: 30 },
  );
  fc.assert(
    fc.property(parts, fc.integer({ min: 10, max: 60 }), (given, most) => {
      const lines = spoken(...given);
      const passages = spokenPassagesOf(lines, most);
      const times = passages.flatMap(({ start, end }) => [start, end]);
      expect(passages.map(({ text }) => text).join(' ')).toBe(lines.map(({ text }) => text).join(' '));
      expect(times).toEqual(times.toSorted((a, b) => a - b));
      expect(passages.length).toBeLessThanOrEqual(most);
    }),
  );
});
