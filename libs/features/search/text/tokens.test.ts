import { fc } from '../../../../test/support/properties.js';
import { fold } from './fold.js';
import { partsOf, patternOf, tokenize, tokensOf } from './tokens.js';

it.each([
  ['Crème BRÛLÉE', 'creme brulee'],
  ['Straße Øresund Łódź İstanbul ıslak', 'strasse oresund lodz istanbul islak'],
  ['ΟΔΌΣ οδος', 'οδοσ οδοσ'],
  ['Haft\u00adpflicht', 'haftpflicht'],
  ['ＡＢＣ１２ ﬁn ٢٠٢٤', 'abc12 fin 2024'],
  ['臺北圖書館', '台北图书馆'],
  ['ｶﾞｽ ガス', 'ガス ガス'],
  ['كِتَاب علي', 'کتاب علی'],
  ['서울'.normalize('NFD'), '서울'],
  ['किताब ไม้', 'किताब ไม้'],
])('folds %s', (text, folded) => expect(fold(text)).toBe(folded));

it.each([
  ['The Wi-Fi, isn’t — “off”.', 'the wi-fi isn-t off'],
  ['我用iPhone拍了2024年的\n照片。', '我用 iphone 拍了 2024 年的照片'],
  ['INV-2024-17', 'inv-2024 17'],
  ['Ver-\nsicherung', 'ver-sicherung'],
  ['C++ at $5 🎉', 'c + + at $ 5 🎉'],
  ['IMG_0042.JPG', 'img 0042 jpg'],
  ['Nike™ Hawaiʻi', 'nike hawai-i'],
  ['...', ''],
])('tokenizes %j', (text, tokenized) => expect(tokenize(text)).toBe(tokenized));

it('folds the traditional and the simplified form of a common word alike', () =>
  expect(fold('為什麼 這裡 後來 頭髮 看著')).toBe(fold('为什么 这里 后来 头发 看着')));

const anyText = fc.oneof(fc.string({ unit: 'grapheme' }), fc.string({ unit: 'grapheme-ascii' }));

it('finds any text within a longer one, whatever its normal form', () => {
  fc.assert(
    fc.property(anyText, anyText, anyText, (before, text, after) => {
      const tokens = tokensOf(tokenize(text.normalize('NFD')));
      fc.pre(tokens.length > 0);
      expect(tokenize(`${before}; ${text}; ${after}`)).toMatch(new RegExp(patternOf(tokens, { isPrefix: false }), 'u'));
    }),
    { numRuns: 500 },
  );
});

it('cuts long text between words', () => {
  const text = 'lighthouse '.repeat(12_000);
  const parts = [...partsOf(text)];
  expect([parts.length, parts.map(tokenize).join(' ')]).toEqual([3, text.trim()]);
});
