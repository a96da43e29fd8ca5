import { cjkFont, pdfOf, useMediaPrograms, utf16 } from '../../../test/support/media.js';
import { withFile } from '../../../test/support/video.js';
import { workbook } from '../../../test/support/workbook.js';
import { readComments, readDocument } from './reader.js';
import { pagesOf } from './pdf.js';

useMediaPrograms();
const limits = { seconds: 60, memoryBytes: 2 * 1024 ** 3 };
const read = (bytes, maxLength, format = 'xlsx') =>
  withFile(bytes, (path) => readDocument(path, format, maxLength, limits));

it('reads no more of a workbook than the text that is kept needs', async () => {
  const { text, note } = await read(
    workbook(3000, 5, (row) => 10_000 + row),
    4000,
  );
  expect([text.length > 2000, text.length < 4000, note]).toEqual([true, true, undefined]);
  expect(text).toContain('10060');
});

it('reads on past any number of empty cells', async () => {
  const sparse = workbook(3000, 5, (row, column) => (row === 2999 && column === 4 ? 'the end' : undefined));
  expect(await read(sparse, 4000)).toEqual({ text: expect.stringContaining('the end'), note: undefined });
});

it('gives the cells of a workbook as they are shown, and by their values', async () => {
  const cells = [
    { value: 45_368.5, format: 'dd.mm.yy' },
    { value: 0.075, format: '0.00%' },
    { value: 1_234_567, format: '#,##0' },
    { value: 501, format: '00000' },
  ];
  const { text } = await read(
    workbook(4, 1, (row) => cells[row]),
    4000,
  );
  expect(text.split(/\n+/).slice(-4)).toEqual([
    expect.stringMatching(/^17\.03\.24 \(2024-03-17/),
    '7.50%',
    '1,234,567 (1234567)',
    '00501',
  ]);
});

it('reads a web page that names no charset, and says how', async () => {
  const page = Buffer.from('3c703e938c8b9e82cc907d8f918ad982cd8c8e976a93fa82aa8b7882dd82c582b781423c2f703e', 'hex');
  expect(await read(page, 4000, 'html')).toEqual({
    text: '東京の図書館は月曜日が休みです。',
    note: expect.stringContaining('shift_jis'),
  });
});

it.each([
  ['<meta charset="utf-8"><p>caf\xc3\xa9 \xa9</p>', 'café \ufffd'],
  ['<meta charset="iso-8859-15"><p>c\xbdur</p>', 'cœur'],
  ['<?xml version="1.0" encoding="ISO-8859-5"?><p>\xdc\xd8\xe0</p>', 'мир'],
])('reads %s as it says', async (page, text) =>
  expect(await read(Buffer.from(page, 'latin1'), 4000, 'html')).toEqual({ text, note: undefined }),
);

it("reads each page's comments, of any kind and in any script", async () => {
  const note = (kind, text) =>
    `<</Type/Annot/Subtype/${kind}/Rect[9 9 40 40]/QuadPoints[9 40 40 40 9 9 40 9]/Contents ${utf16(`\ufeff${text}`)}>>`;
  const pages = [[], [note('Highlight', 'Проверить сумму'), note('Link', 'Click here')]];
  const pdf = pdfOf(pages.map((annotations) => ({ content: '', fonts: [], annotations })));
  expect((await withFile(pdf, (path) => readComments(path, 4000, limits))).slice(0, 2)).toEqual([
    '',
    'Проверить сумму',
  ]);
});

describe('a column of Japanese', () => {
  const columns = ['駅の近くに新しい郵便局ができ', 'たので午後に小包を出しに行く'];
  const inColumnFont = columns.map((text, at) => `BT /F1 16 Tf ${300 - 26 * at} 280 Td ${utf16(text)} Tj ET`);
  const byCharacter = columns.flatMap((text, at) =>
    [...text].map((letter, row) => `BT /F1 16 Tf ${300 - 26 * at} ${280 - 17 * row} Td ${utf16(letter)} Tj ET`),
  );

  it.each([
    ['in a font for columns', 'V', inColumnFont],
    ['set a character at a time', 'H', byCharacter],
  ])('%s is read downwards, from the right', async (_, direction, parts) => {
    const pdf = pdfOf([{ content: parts.join('\n'), fonts: [cjkFont('HeiseiMin-W3', 'Japan1', direction)] }]);
    expect(await withFile(pdf, (path) => pagesOf(path, 4000, limits))).toEqual([columns.join('')]);
  });
});
