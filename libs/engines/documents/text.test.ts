import { fc } from '../../../test/support/properties.js';
import { paginate, withRecognized } from './page-text.js';
import { salvageZip } from './salvage.js';
import { decodeText, withinLimit } from './text.js';

it('decodes a text in Unicode, and one in a code page rightly or with a warning', () => {
  const words = fc
    .array(fc.constantFrom('café', 'Ærø', 'plain', 'naïve', '£5'), { minLength: 3 })
    .map((list) => `The list has ${list.join(' ')} in it.`);
  fc.assert(
    fc.property(words, fc.constantFrom('utf8', 'latin1', 'utf16le'), fc.boolean(), (text, encoding, marked) => {
      const decoded = decodeText(Buffer.from((marked && encoding !== 'latin1' ? '\ufeff' : '') + text, encoding));
      if (encoding !== 'latin1' || !decoded.note) expect(decoded.text).toBe(text);
    }),
  );
});

it.each([
  ['windows-1252', 'Ærø,5\nnaïve,7 René Müller'],
  ['windows-1250', 'Pociąg do Łodzi odjeżdża z Gdańska w środę.'],
  ['windows-1251', 'Счёт за электричество'],
  ['windows-1253', 'Καλημέρα κόσμε'],
  ['windows-1254', 'Günaydın, nasılsınız bugün'],
  ['koi8-r', 'Счет за электричество пришел вчера'],
])('decodes %s', (encoding, text) => {
  const alphabet = new TextDecoder(encoding).decode(Uint8Array.from({ length: 256 }, (_, code) => code));
  expect(decodeText(Buffer.from(Array.from(text, (letter) => alphabet.indexOf(letter)))).text).toBe(text);
});

it('makes text that PostgreSQL can hold of any bytes, and never throws', () => {
  fc.assert(
    fc.property(fc.uint8Array({ maxLength: 200, size: 'max' }), (bytes) => {
      const { text } = decodeText(Buffer.from(bytes));
      expect([text.includes('\0'), text.isWellFormed()]).toEqual([false, true]);
      expect(salvageZip(Buffer.concat([Buffer.from('PK\x03\x04'), bytes]))).toBeUndefined();
    }),
  );
});

it('keeps text up to its limit, and says so exactly when some is lost', () =>
  fc.assert(
    fc.property(fc.array(fc.string()), fc.nat(40), (pages, limit) => {
      const kept = withinLimit(pages, limit);
      expect([kept.pages.join(''), kept.note !== undefined]).toEqual([
        pages.join('').slice(0, limit),
        pages.join('').length > limit,
      ]);
    }),
  ));

it('puts each line on the page that prints it, however that is wrapped', () =>
  fc.assert(
    fc.property(fc.array(fc.nat(4), { minLength: 1 }), (counts) => {
      const pages = counts.map((count, page) =>
        Array.from({ length: count }, (_, line) => `Line ${line} of page ${page}.`).join('\n'),
      );
      const printed = pages.map((text) => `Header\n${text.replaceAll(' of ', ' of\n')} deleted words`);
      expect(paginate(pages.filter(Boolean).join('\n'), printed)).toEqual(pages);
    }),
  ));

it('adds what OCR has found, and not its own reading of the typed text', () =>
  expect(
    withRecognized(
      'The meeting is on Thursday in the large hall.',
      'The meeting is on Thursday in the Iarge hall\nExit',
    ),
  ).toBe('The meeting is on Thursday in the large hall.\nExit'));
