import { fc } from '../../../test/support/properties.js';
import { isIllegible, paginate, withRecognized } from './page-text.js';
import { salvageZip } from './salvage.js';
import { declaredEncoding, decodeText, unescapeJson, withinLimit } from './text.js';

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
  ['windows-1252', 'id,name\n5,Søren Olsen\n7,René Müller'],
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

it.each([
  ['text/plain; charset="ISO-8859-5"', Buffer.of(0xdc, 0xd8, 0xe0), 'мир'],
  ['text/plain; charset=iso-8859-1', Buffer.from('мир'), 'мир'],
  [
    'text/plain; charset=utf-8',
    Buffer.from('Le café de la gare est fermé à Noël.', 'latin1'),
    'Le café de la gare est fermé à Noël.',
  ],
  ['text/plain; charset=nonsense', Buffer.from('plain'), 'plain'],
  ['undefined', Buffer.from('plain'), 'plain'],
])('reads what a server calls %s', (type, bytes, text) =>
  expect(decodeText(bytes, { declared: declaredEncoding(type) }).text).toBe(text),
);

it('reads any string of JSON as JSON.parse does', () =>
  fc.assert(
    fc.property(fc.array(fc.constantFrom('\\', 'u', '0041', 'n', '"', '\n', 'ż', '😀')), (parts) => {
      const escaped = JSON.stringify(parts.join('')).replace(
        /[^ -~]/g,
        (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
      );
      expect(unescapeJson(escaped)).toBe(`"${parts.join('')}"`);
    }),
  ));

describe('a text layer', () => {
  const english = 'Warranty certificate for one espresso grinder. Keep this document with the receipt.';
  const shifted = (by) => english.replace(/[a-z]/gi, (letter) => String.fromCharCode(letter.charCodeAt(0) + by));

  it.each([-29, 3, 1, 130])('whose letters are off by %d gets OCR, which replaces it', (by) =>
    expect([isIllegible(shifted(by)), withRecognized(shifted(by), english)]).toEqual([true, english]),
  );

  it.each([
    english,
    'Pociąg do Łodzi odjeżdża z Gdańska w środę rano, a bilety można kupić na stacji.',
    'Vlak do Brna odjíždí ve středu ráno a jízdenky lze koupit na nádraží.',
    'A vonat szerda reggel indul, jegyet az állomáson lehet venni.',
    'Tren çarşamba sabahı kalkıyor ve biletler istasyonda satılıyor.',
    'Cộng hòa xã hội chủ nghĩa Việt Nam. Độc lập tự do hạnh phúc.',
    'Tàu khởi hành vào sáng thứ tư và vé được bán tại nhà ga.',
    'Поезд отправляется в среду утром, билеты продаются на вокзале.',
  ])('that reads "%s" is taken as it is', (text) => expect(isIllegible(text)).toBe(false));

  it('of codes stays, where OCR reads the same', () => {
    const codes = 'XKQV-7731 ZZWP-0042 HHGB-9918 MVXC-1200 BCDF-3321 QWYP-5567';
    expect(withRecognized(codes, `${codes.replace('0042', 'OO42')}\nPaid`)).toBe(`${codes}\nPaid`);
  });
});
