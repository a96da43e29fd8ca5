import { fc } from '../../../../test/support/properties.js';
import { withoutFiller } from './alt-text.js';
import { rankSentences } from './extract.js';
import { isGrounded } from './grounding.js';
import { oneLine, sentencesOf, shorten } from './sentences.js';
import { Summarizer, withSpeech } from './summarizer.js';

const withoutWriter = new Summarizer({}, {});

it('ends no sentence at an abbreviation or an ordinal', () => {
  expect(sentencesOf('It is called "Mr. Smith Goes Home". Dr. Jones liked it.', 'en')).toHaveLength(2);
  expect(sentencesOf('Am 3. Oktober kam z. B. Dr. Müller. Er ging heim.', 'de')).toHaveLength(2);
});

it('summarizes a German text in its own sentences, from its end too', async () => {
  const subject = [
    'Die Sanierung der Hafenbrücke beginnt im Frühjahr und kostet zwölf Millionen Euro.',
    'Während der Sanierung bleibt die Hafenbrücke für den gesamten Verkehr gesperrt.',
    'Der Verkehr wird bis zum Ende der Sanierung durch den Tunnel neben der Hafenbrücke geleitet.',
  ];
  const minutes = Array.from(
    { length: 120 },
    (_, at) => `Zu Nr. ${at} gab es in der Runde dann nur ein Ja und kein Nein.`,
  );
  const text = [...minutes, ...subject].join('\n\n');
  const { summaryShort, summaryLong, summaryModel } = await withoutWriter.ofText(text);
  const chosen = sentencesOf(summaryLong, 'de');
  expect([summaryShort, summaryModel, chosen.filter((sentence) => !text.includes(sentence))]).toEqual([
    chosen[0],
    'excerpt',
    [],
  ]);
  expect(chosen.filter((sentence) => subject.includes(sentence)).length).toBeGreaterThanOrEqual(2);
});

it('extracts only what a text says, and nothing twice', () => {
  const piece = fc.oneof(fc.lorem({ mode: 'sentences' }), fc.string({ unit: 'grapheme' }), fc.constant('\n\n'));
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      const text = pieces.join(' ');
      const found = rankSentences(text, 'en', 5).map((sentence) => sentence.text);
      expect(found.filter((sentence) => !oneLine(text).includes(sentence))).toEqual([]);
      expect(new Set(found).size).toBe(found.length);
    }),
  );
});

it('shortens any text to a start of it', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme', size: 'medium' }), fc.integer({ min: 2, max: 60 }), (text, length) => {
      const short = shorten(text, length);
      expect([Array.from(short).length <= length, text.startsWith(short.replace(/…$/, ''))]).toEqual([true, true]);
    }),
  );
});

it.each([
  ['The bridge closes for 3 weeks while engineers are replacing the cables.', true],
  ['The bridge closes for 5 weeks.', false],
  ['The bridge in Hamburg closes.', false],
  ['The bridge will not close.', false],
  ['Engineers warned about catastrophic structural failure.', false],
])('judges whether "%s" keeps to its source', (sentence, expected) => {
  expect(isGrounded(sentence, 'The bridge is closed for 3 weeks. Engineers replace its cables.')).toBe(expected);
});

it.each([
  ['In this image we can see a dog.', 'A dog.'],
  ['The photo shows two boats.', 'Two boats.'],
  ['"A picture of a cat."', 'A cat.'],
  ['A picture frame on a wall.', 'A picture frame on a wall.'],
])('makes alt text of "%s"', (caption, expected) => expect(withoutFiller(caption)).toBe(expected));

it("quotes a video's speech after what it shows", async () => {
  const seen = { summaryShort: 'A cook.', summaryLong: 'A cook. A pan.', summaryModel: 'captioner' };
  expect(withSpeech(seen, await withoutWriter.ofText('Melt the butter. Add an egg.'))).toEqual({
    summaryShort: 'A cook. “Melt the butter.”',
    summaryLong: 'A cook. A pan. “Melt the butter. Add an egg.”',
    summaryModel: 'captioner',
  });
});
